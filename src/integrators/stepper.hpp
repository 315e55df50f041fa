// Takes Runge-Kutta steps with the dt that a controller chooses.
#pragma once

#include "integrators/launch_list.hpp"
#include "integrators/run_state.hpp"
#include "rhs/device_solution.hpp"
#include "rhs/modal_filter.hpp"

namespace squall {

// The calls that take steps are collective. They leave no message in flight, but may leave work on
// the device's main queue.
class Stepper {
 public:
  Stepper(const Job& job, const Discretisation& discretisation, const Settings& settings,
          DeviceSolution& solution);
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;

  // Publishes the first traces and resumes from `state`. The solution must have been filled in.
  void start(const RunState& state);

  // Returns the state between steps. It waits for the device, but is not collective.
  RunState state(const IntegratorState& integrator) const;

  // Takes `steps` steps. The time advances by adding `dt` once for each.
  void advance(double time, double dt, Index steps);

  // Proposes a step of an adaptive scheme, and returns the sum of the squares of its error. The
  // step must then be accepted or rejected.
  ReproducibleSum attempt(double time, double dt);
  void accept();
  void reject(double time);

  // Returns each element's own dt with local-cfl, and otherwise null.
  ElementScalars* local_dt() { return local_dt_ ? &*local_dt_ : nullptr; }

 private:
  LaunchList list_step(FilterPass at_end);
  void set_clock(Clock value);
  void take_plain_steps(Index steps);
  void run(const LaunchList& step);
  Index steps_until_filter() const;
  void end_step();
  void publish(FilterPass filter = FilterPass::apply);

  const Settings& settings_;
  SpatialOperator& spatial_;
  Field& field_;
  Workspace& workspace_;
  std::optional<ModalFilter> modal_filter_;
  std::optional<ElementScalars> local_dt_;
  std::optional<DeviceReduction> errors_;

  Index step_count_ = 0;
  Clock now_{0, 0};  // The device's clock is the same, but keeps time only if something reads it.
  Buffer<Clock> clock_;
  Pointwise<SetClock> set_clock_;
  Pointwise<TickClock> tick_clock_;

  LaunchList step_;
  LaunchList step_before_modal_filter_;
  GraphCache<int> graphs_;  // The key is the field's inbox.
};

// Returns the options that a spatial operator needs for the steps of this case.
PathOptions path_options(const Settings& settings,
                         const std::optional<PerShape<PatchFormat>>& fused_formats);

}  // namespace squall
