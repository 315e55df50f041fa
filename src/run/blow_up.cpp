#include "run/blow_up.hpp"

#include "run/remedy.hpp"

namespace squall {

BlowUpWatch::BlowUpWatch(const ControllerContext& context, Controller& controller,
                         const StableDt& start)
    : context_(context),
      controller_(controller),
      start_(start),
      flag_(context.job.device(), 1, Memory::pinned),
      flag_non_finite_(context.job.device()) {}

void BlowUpWatch::note_copy(const RunState& state) {
  at_copy_ = state;
  at_copy_.integrator.listeners.clear();
  finite_step_count_ = state.integrator.step_count;
  targets_.clear();
  changes_.clear();
}

void BlowUpWatch::note_change(Change change) {
  if (changes_.empty() || changes_.back().step_count != change.step_count)
    return changes_.push_back(std::move(change));
  changes_.back().redo = std::move(change.redo);
}

void BlowUpWatch::note_target(double target) {
  if (targets_.empty() || targets_.back() != target) targets_.push_back(target);
}

bool BlowUpWatch::is_finite(Index steps) {
  if (steps == finite_step_count_) return true;
  *flag_.data() = 0;
  const SolutionViews solution = context_.flow().solution();
  for (const Shape shape : context_.discretisation.shapes()) {
    const Index elements = context_.discretisation.part().blocks[shape].size();
    flag_non_finite_({solution[shape], flag_.data()},
                     elements * context_.discretisation.element_values(shape));
  }
  context_.job.device().synchronize(Queue::main);
  if (context_.job.world().any(*flag_.data() != 0)) return false;
  finite_step_count_ = steps;
  return true;
}

IntegratorState BlowUpWatch::repeat(Index max_steps, const HostSolution& copy) {
  for (MassFlowBc& bc : context_.solution.spatial->mass_flow_bcs()) bc.listen({});
  copy.write(context_.solution.field.values.writable());
  if (!changes_.empty()) changes_.front().undo();
  context_.stepper.start(at_copy_);
  IntegratorState integrator = at_copy_.integrator;
  auto target = targets_.begin();
  auto change = changes_.begin();
  try {
    while (integrator.step_count < max_steps &&
           (integrator.step_count < finite_step_count_ || is_finite(integrator.step_count))) {
      while (target + 1 < targets_.end() && *target <= integrator.time) ++target;
      if (change != changes_.end() && change->step_count == integrator.step_count) {
        (change++)->redo();
        context_.publish(integrator.time);
      }
      const Index pause = change != changes_.end()
                              ? std::min(change->step_count, finite_step_count_)
                              : finite_step_count_;
      controller_.advance(integrator, *target, std::max<Index>(pause - integrator.step_count, 1));
    }
  } catch (const Breakdown&) {
    // The controller has broken down at the same step again.
  }
  return integrator;
}

StableDt BlowUpWatch::worst_element() const {
  HostSolution solution(context_.job.device(), context_.discretisation,
                        context_.settings.precision);
  solution.read(context_.flow().solution());
  return find_worst_element(context_.job.world(), context_.discretisation, context_.settings,
                            solution);
}

SharedError BlowUpWatch::explain(const IntegratorState& failed, const HostSolution& copy,
                                 std::string sign) {
  const bool is_lost = !is_finite(failed.step_count);
  const IntegratorState integrator = is_lost ? repeat(failed.step_count, copy) : failed;
  StableDt worst = worst_element();
  if (is_lost) {
    sign = "it is not finite";
    // NaNs spread by one element per stage, so the step before shows better where they began.
    repeat(integrator.step_count - 1, copy);
    if (const StableDt before = worst_element(); !(before.dt > 0.5 * start_.dt)) worst = before;
  }
  return SharedError({ExitCode::diverged,
                      fmt::format("the solution diverged at t = {:.9g} (step {}), in {}: {}. {}",
                                  integrator.time, integrator.step_count, worst.where(), sign,
                                  remedy_for_blow_up(context_.settings, start_.dt))});
}

}  // namespace squall
