#include "solver/residual.hpp"

namespace squall {

double norm_value(const Norm& norm, const Tally& terms) {
  if (norm.kind == Norm::Kind::greatest) return terms.greatest;
  return norm.kind == Norm::Kind::none ? terms.sum() : std::pow(terms.sum(), 1 / norm.power);
}

Residual::Residual(const Job& job, const Discretisation& discretisation, Stepper& stepper,
                   Norm norm, int rows)
    : part_(discretisation.part()),
      stepper_(stepper),
      norm_(norm),
      tallies_(job, rows * variable_count, part_.size()),
      kernel_(job.device()) {
  stepper.reserve_slope();
  for (const Shape shape : all_shapes)
    elements_[shape] = {job.device(), stepper.format(shape).elements()};
}

void Residual::record(double time, int row) const {
  const SolutionViews slope = stepper_.slope(time);
  double* terms = tallies_.terms(row * variable_count);
  for (const Shape shape : all_shapes) {
    kernel_({slope[shape], elements_[shape].data(), norm_, terms, part_.size()},
            part_.blocks[shape].size());
    terms += part_.blocks[shape].size();
  }
}

std::vector<double> Residual::collect(int rows) const {
  std::vector<double> norms;
  for (const Tally& tally : tallies_.collect(rows * variable_count))
    norms.push_back(norm_value(norm_, tally));
  return norms;
}

}  // namespace squall
