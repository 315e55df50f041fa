#include "newton/vector_space.hpp"

namespace squall {

VectorSpace::VectorSpace(const Job& job, const Discretisation& discretisation,
                         const Unknowns& unknowns)
    : device_(job.device()),
      batches_(unknowns.all),
      size_(unknowns.size()),
      elements_(discretisation.part().size()),
      mesh_size_(static_cast<double>(discretisation.degrees_of_freedom())),
      products_(job, max_krylov_vectors, elements_) {}

std::vector<double> VectorSpace::dots(const float* vector, const float* others, int count) const {
  for (const Batch& batch : batches_.values) {
    dots_(
        {batch, reinterpret_cast<const Quartet*>(vector), reinterpret_cast<const Quartet*>(others),
         size_ / plane_variables, products_.terms(), elements_},
        Index{count} * batch.count);
  }
  std::vector<double> means;
  for (const ReproducibleSum& total : products_.collect(count))
    means.push_back(total.sum() / mesh_size_);
  return means;
}

void VectorSpace::add(float* vector, double keep, const float* others,
                      const std::vector<double>& weights) const {
  AddMultiples sum{reinterpret_cast<Quartet*>(vector),       static_cast<float>(keep),
                   reinterpret_cast<const Quartet*>(others), size_ / plane_variables,
                   static_cast<int>(weights.size()),         {}};
  std::copy(weights.begin(), weights.end(), sum.weights);
  add_(sum, size_ / plane_variables);
}

}  // namespace squall
