#include "analysis/field_norms.hpp"

namespace squall {

Residual::Residual(const Job& job, const Discretisation& discretisation, Stepper& stepper,
                   Norm norm, int rows)
    : part_(discretisation.part()),
      stepper_(stepper),
      norms_(job, norm, rows * variable_count, part_.size()),
      kernel_(job.device()) {
  stepper.reserve_slope();
  for (const Shape shape : all_shapes)
    elements_[shape] = {job.device(), stepper.format(shape).elements()};
}

void Residual::record(double time, int row) const {
  const SolutionViews rhs = stepper_.rhs(time);
  double* terms = norms_.terms(row * variable_count);
  for (const Shape shape : all_shapes) {
    kernel_({rhs[shape], elements_[shape].data(), norms_.norm(), terms, part_.size()},
            part_.blocks[shape].size());
    terms += part_.blocks[shape].size();
  }
}

}  // namespace squall
