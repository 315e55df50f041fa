#include "solver/change_meter.hpp"

namespace squall {

ChangeMeter::ChangeMeter(const Controlled& run)
    : run_(run), squares_(run.job, 1, run.discretisation.part().size()), kernel_(run.job.device()) {
  for (const Shape shape : run.discretisation.shapes()) {
    elements_[shape] = {run.job.device(), run.stepper.format(shape).elements()};
    places_[shape] = {run.job.device(), run.stepper.format(shape).places};
  }
}

double ChangeMeter::root_mean_square(const SolutionViews& change, bool times_local_steps) const {
  return std::sqrt(squares(change, times_local_steps).sum() /
                   static_cast<double>(run_.discretisation.degrees_of_freedom()));
}

double ChangeMeter::greatest(const SolutionViews& change) const {
  return std::sqrt(squares(change, false).greatest);
}

Tally ChangeMeter::squares(const SolutionViews& change, bool times_local_steps) const {
  const SolutionViews solution = run_.stepper.solution();
  double* terms = squares_.terms();
  for (const Shape shape : run_.discretisation.shapes()) {
    const Index count = run_.discretisation.part().blocks[shape].size();
    kernel_({solution[shape], change[shape], elements(shape), places_[shape].data(),
             times_local_steps ? run_.stepper.local_steps(shape) : nullptr, terms},
            count);
    terms += count;
  }
  return squares_.collect();
}

}  // namespace squall
