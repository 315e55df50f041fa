#include "analysis/change_meter.hpp"

namespace squall {

ChangeMeter::ChangeMeter(const Job& job, const Discretisation& discretisation,
                         const FieldLayout& layout, const Register& solution)
    : discretisation_(discretisation),
      solution_(solution),
      squares_(job, 1, discretisation.part().size()),
      kernel_(job.device(), discretisation.dimensions()) {
  for (const Shape shape : discretisation.shapes()) {
    elements_[shape] = {job.device(), layout[shape].elements()};
    storage_indices_[shape] = {job.device(), layout[shape].storage_indices};
  }
}

double ChangeMeter::root_mean_square(const SolutionViews& change,
                                     const ElementScalars* factors) const {
  return std::sqrt(squares(change, factors).sum() /
                   static_cast<double>(discretisation_.degrees_of_freedom()));
}

double ChangeMeter::max_norm(const SolutionViews& change) const {
  return std::sqrt(squares(change, nullptr).max_abs);
}

ReproducibleSum ChangeMeter::squares(const SolutionViews& change,
                                     const ElementScalars* factors) const {
  const SolutionViews solution = solution_.view();
  double* terms = squares_.terms();
  for (const Shape shape : discretisation_.shapes()) {
    const Index count = discretisation_.part().blocks[shape].size();
    kernel_({solution[shape], change[shape], elements(shape), storage_indices_[shape].data(),
             factors != nullptr ? factors->data<double>(shape) : nullptr, terms},
            count);
    terms += count;
  }
  return squares_.collect();
}

}  // namespace squall
