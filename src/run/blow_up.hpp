// Detects that a solution has blown up, and finds out when and where.
#pragma once

#include "analysis/stable_dt.hpp"
#include "integrators/controller.hpp"

namespace squall {

// A non-finite value spreads by one element per stage, so by the time it is noticed it may be
// everywhere. The run is then repeated from its last copy on the host, up to the first such value.
class BlowUpWatch {
 public:
  // `start` is the stable dt that was estimated for the initial solution.
  BlowUpWatch(const ControllerContext& context, Controller& controller, const StableDt& start);

  // Returns the step count at which the solution was last seen to be finite.
  Index finite_step_count() const { return finite_step_count_; }

  // The watch must be told the state at each copy to the host, and every target time after it.
  void note_copy(const RunState& state);
  void note_target(double target);

  // It must also be told of each change to the equations, which `undo` and `redo` make again.
  struct Change {
    Index step_count;
    std::function<void()> undo;
    std::function<void()> redo;
  };
  void note_change(Change change);

  // Checks the solution, which is at step `steps`. Waits for the device. Collective.
  bool is_finite(Index steps);

  // Returns the error that says when and where the run blew up. `sign` is what a controller has
  // noticed, if anything. Waits for the device, and leaves the stepper unusable. Collective.
  SharedError explain(const IntegratorState& failed, const HostSolution& copy, std::string sign);

 private:
  IntegratorState repeat(Index max_steps, const HostSolution& copy);
  StableDt worst_element() const;

  ControllerContext context_;
  Controller& controller_;
  StableDt start_;
  Buffer<int> flag_;
  Pointwise<FlagNonFinite> flag_non_finite_;
  Index finite_step_count_ = 0;
  RunState at_copy_{};
  std::vector<double> targets_;
  std::vector<Change> changes_;
};

}  // namespace squall
