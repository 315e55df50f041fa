// Chooses the length of each step.
#pragma once

#include "analysis/change_meter.hpp"
#include "analysis/wave_rates.hpp"
#include "integrators/integrator_state.hpp"
#include "integrators/stepper.hpp"

namespace squall {

// Thrown on every rank by a controller that cannot go on, with the sign of it that it has seen.
class Breakdown : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Its choices depend on the targets, but not on where else the run pauses. All that it remembers is
// in the course.
class Controller {
 public:
  virtual ~Controller() = default;

  // Looks at the solution that the run starts from. Collective.
  virtual void begin(IntegratorState& /*integrator*/) {}

  // Takes from one to `max_steps` steps towards `target`, and never passes it. Collective.
  virtual void advance(IntegratorState& integrator, double target, Index max_steps) = 0;
};

struct ControllerContext {
  const Job& job;
  const Discretisation& discretisation;
  const Settings& settings;
  const std::vector<BoundaryCondition>& conditions;
  DeviceSolution& solution;
  Stepper& stepper;

  FlowView flow() const { return FlowView(solution); }
  ChangeMeter make_change_meter() const {
    return {job, discretisation, flow().layout(), solution.field.values};
  }
  WaveRates make_wave_rates() const {
    return {job, discretisation, settings, conditions, flow().patches(), flow().layout()};
  }
  void update(const WaveRates& rates) const {
    rates.update(flow().solution(), flow().ghosts(), stepper.local_dt());
  }

  // Steps of one length, or else the one that lands: that is cut, or stretched by the round-off in
  // the time. They stop short of the last `margin` steps before the target.
  void take_steps(IntegratorState& integrator, double dt, double target, Index max_steps,
                  int margin = 1) const;
};

// As the settings say.
std::unique_ptr<Controller> make_controller(const ControllerContext& context);

std::unique_ptr<Controller> make_pi_controller(const ControllerContext& context);
std::unique_ptr<Controller> make_cfl_controller(const ControllerContext& context);
std::unique_ptr<Controller> make_local_cfl_controller(const ControllerContext& context);

}  // namespace squall
