// Notices that a solution has diverged, and finds out when and where.
#pragma once

#include "analysis/stable_dt.hpp"
#include "integrators/controller.hpp"

namespace squall {

// A value that is not finite spreads by an element a stage, so by the time it is noticed it may be
// everywhere. The run is then repeated from its last copy on the host, up to the first such value.
class BlowUpWatch {
 public:
  // `start` is the estimate for the solution that the run starts from.
  BlowUpWatch(const ControllerContext& context, Controller& controller, const StableDt& start);

  // The steps that had been taken when the solution was last seen to be finite.
  Index finite_steps() const { return finite_steps_; }

  // The state that goes with the latest copy, and each time that is aimed for after it.
  void note_copy(const RunState& state);
  void note_target(double target);

  // These are collective, and wait for the device.
  bool is_finite(Index steps);

  // `sign` is what a controller has noticed, if any has. Leaves the stepper of no further use.
  SharedError explain(const IntegratorState& failed, const HostSolution& copy, std::string sign);

 private:
  IntegratorState repeat(Index max_steps, const HostSolution& copy);
  StableDt worst_element() const;

  ControllerContext context_;
  Controller& controller_;
  StableDt start_;
  Buffer<int> flag_;
  Pointwise<FlagNonFinite> flag_non_finite_;
  Index finite_steps_ = 0;
  RunState at_copy_{};
  std::vector<double> targets_;
};

}  // namespace squall
