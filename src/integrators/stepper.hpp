// Takes Runge-Kutta steps with the dt that a controller chooses, on the host or on the device.
#pragma once

#include "integrators/device_ledger.hpp"
#include "integrators/launch_list.hpp"
#include "integrators/run_state.hpp"
#include "rhs/device_solution.hpp"
#include "rhs/modal_filter.hpp"

namespace squall {

// A controller adds these launches to every step.
struct Steering {
  LaunchList before = {};

  // With an error estimate, the last stage adds its terms to `errors`, and `judge` ends the step.
  Accumulator* errors = nullptr;
  std::function<void(const Ledger&)> judge = {};

  std::optional<RateMeasure> rates = {};  // The last stage takes this measure.

  bool chooses_dt = false;  // If set, the steps are taken by `let_device_steer`.
};

// The calls that take steps are collective. They leave no message in flight, but may leave work on
// the device's main queue.
class Stepper {
 public:
  Stepper(const Job& job, const Discretisation& discretisation, const Settings& settings,
          DeviceSolution& solution);
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;

  // Says whether the device can take many steps on its own, and call off those that it must not
  // take. That needs a GPU, and no MPI within a step.
  bool runs_ahead() const { return runs_ahead_; }

  // `steer` and then `attach` are called during set-up. `attach` returns null if the work must be
  // done at pauses instead.
  void steer(Steering steering);
  StepTask* attach(Index interval, StepTask::Work work);

  Progress* progress() const { return ledger_.progress(); }

  // Publishes the first traces and resumes from `state`, with every attached task stopped. The
  // solution must have been filled in.
  void start(const RunState& state);

  // Returns the state between steps. It waits for the device, but is not collective.
  RunState state(const IntegratorState& integrator) const;

  // Takes `steps` steps with the dt of `first`. The time advances by adding dt once for each.
  void advance(const Progress& first, Index steps);

  // Has the device attempt at most `max_attempts` steps, from `first`. It waits for them, records
  // them in `integrator`, and returns how far they came.
  Progress let_device_steer(const Progress& first, Index max_attempts, IntegratorState& integrator);

  // Returns each element's own dt with local-cfl, and otherwise null.
  ElementScalars* local_dt() { return local_dt_ ? &*local_dt_ : nullptr; }

 private:
  // The addresses in a step depend on the set of slots that it reads, and on whether the solution
  // has changed places with the proposal.
  using Phase = std::pair<int, bool>;

  void list_steps();
  void list_stages(LaunchList& step, FilterPass at_end);
  LaunchList list_step(bool has_modal_filter);
  Progress attempt_steps(const Progress& first, Index max_attempts, IntegratorState& integrator);
  Progress attempt_one_step(IntegratorState& integrator);
  void take_steps(Index steps);
  void repeat(const LaunchList& step, Index times);
  Index attempts_to_queue(const Progress& first, Index max_attempts) const;
  Phase phase() const { return {field_.inbox, is_swapped_}; }
  void set_phase(Phase start, Index steps_later);
  Register& proposal() { return numbered_register(field_, workspace_, proposal_register); }
  void swap_with_proposal();
  const int* guard(const int* flag) const;
  bool keeps_time() const;
  bool lists_modal_filter_always() const;
  Index steps_until_filter() const;
  void apply_modal_filter();
  void publish(FilterPass filter = FilterPass::apply);

  Device& device_;
  const Settings& settings_;
  SpatialOperator& spatial_;
  Field& field_;
  Workspace& workspace_;
  std::optional<ModalFilter> modal_filter_;
  std::optional<ElementScalars> local_dt_;
  bool runs_ahead_;

  Steering steering_;
  DeviceLedger ledger_;
  Pointwise<EndStep> end_step_;
  StepTask* modal_task_ = nullptr;  // The device cues the modal filter only when it steers.
  Index step_count_ = 0;
  Clock now_{0, 0};  // The device's clock is the same, but keeps time only if something reads it.
  double recent_dt_ = 0;
  bool is_swapped_ = false;

  LaunchList step_;
  LaunchList step_with_modal_filter_;
  Index tasks_listed_ = 0;
  GraphCache<Phase> graphs_;
};

// Says whether the controller decides so often that the device should do it.
bool may_steer_on_device(const TimeSettings& time);

// Returns the options that a spatial operator needs for the steps of this case.
PathOptions path_options(const Settings& settings,
                         const std::optional<PerShape<PatchFormat>>& fused_formats);

}  // namespace squall
