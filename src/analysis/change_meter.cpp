#include "analysis/change_meter.hpp"

namespace squall {

ChangeMeter::ChangeMeter(const ControllerContext& context)
    : context_(context),
      squares_(context.job, 1, context.discretisation.part().size()),
      kernel_(context.job.device()) {
  for (const Shape shape : context.discretisation.shapes()) {
    elements_[shape] = {context.job.device(), context.stepper.format(shape).elements()};
    storage_indices_[shape] = {context.job.device(), context.stepper.format(shape).storage_indices};
  }
}

double ChangeMeter::root_mean_square(const SolutionViews& change, bool times_local_steps) const {
  return std::sqrt(squares(change, times_local_steps).sum() /
                   static_cast<double>(context_.discretisation.degrees_of_freedom()));
}

double ChangeMeter::max_norm(const SolutionViews& change) const {
  return std::sqrt(squares(change, false).max_abs);
}

ReproducibleSum ChangeMeter::squares(const SolutionViews& change, bool times_local_steps) const {
  const SolutionViews solution = context_.stepper.solution();
  double* terms = squares_.terms();
  for (const Shape shape : context_.discretisation.shapes()) {
    const Index count = context_.discretisation.part().blocks[shape].size();
    kernel_({solution[shape], change[shape], elements(shape), storage_indices_[shape].data(),
             times_local_steps ? context_.stepper.local_dt(shape) : nullptr, terms},
            count);
    terms += count;
  }
  return squares_.collect();
}

}  // namespace squall
