#include "solver/divergence.hpp"

#include "solver/remedy.hpp"

namespace squall {

DivergenceWatch::DivergenceWatch(const Controlled& run, Controller& controller,
                                 const StableStep& start)
    : run_(run),
      controller_(controller),
      start_(start),
      flag_(run.job.device(), 1, Memory::pinned),
      flag_non_finite_(run.job.device()) {}

void DivergenceWatch::note_copy(const RunState& state) {
  at_copy_ = state;
  at_copy_.course.listeners.clear();
  finite_steps_ = state.course.steps;
  targets_.clear();
}

void DivergenceWatch::note_target(double target) {
  if (targets_.empty() || targets_.back() != target) targets_.push_back(target);
}

bool DivergenceWatch::is_finite(Index steps) {
  if (steps == finite_steps_) return true;
  *flag_.data() = 0;
  const SolutionViews solution = run_.stepper.solution();
  for (const Shape shape : run_.discretisation.shapes()) {
    const Index elements = run_.discretisation.part().blocks[shape].size();
    flag_non_finite_({solution[shape], flag_.data()},
                     elements * run_.discretisation.element_values(shape));
  }
  run_.job.device().wait(Queue::main);
  if (run_.job.world().any(*flag_.data() != 0)) return false;
  finite_steps_ = steps;
  return true;
}

Course DivergenceWatch::repeat(Index most_steps, const Snapshot& copy) {
  for (MassFlowControl& control : run_.stepper.controls()) control.listen({});
  copy.write(run_.stepper.solution());
  run_.stepper.start(at_copy_);
  Course course = at_copy_.course;
  auto target = targets_.begin();
  try {
    while (course.steps < most_steps && (course.steps < finite_steps_ || is_finite(course.steps))) {
      while (target + 1 < targets_.end() && *target <= course.time) ++target;
      controller_.advance(course, *target, std::max<Index>(finite_steps_ - course.steps, 1));
    }
  } catch (const Breakdown&) {
    // The controller has come to the same step again.
  }
  return course;
}

StableStep DivergenceWatch::worst_element() const {
  Snapshot solution(run_.job.device(), run_.discretisation, run_.settings.precision);
  solution.read(run_.stepper.solution());
  return find_worst_element(run_.job.world(), run_.discretisation, run_.settings, solution);
}

SharedError DivergenceWatch::explain(const Course& failed, const Snapshot& copy, std::string sign) {
  const bool is_lost = !is_finite(failed.steps);
  const Course course = is_lost ? repeat(failed.steps, copy) : failed;
  StableStep worst = worst_element();
  if (is_lost) {
    sign = "it is not finite";
    // That spreads by an element a stage, so trouble a step earlier shows better where it began.
    repeat(course.steps - 1, copy);
    if (const StableStep before = worst_element(); !(before.step > 0.5 * start_.step))
      worst = before;
  }
  return SharedError({ExitCode::diverged,
                      fmt::format("the solution diverged at t = {:.9g} (step {}), in {}: {}. {}",
                                  course.time, course.steps, worst.place(), sign,
                                  remedy_for_divergence(run_.settings, start_.step))});
}

}  // namespace squall
