// Finds steps that are unstable although the solution stays finite.
#pragma once

#include "integrators/controller.hpp"

namespace squall {

// Where a run stands when it is looked at.
struct Look {
  double time;
  double dt;        // the length of its steps, unless they are local
  Index steps;      // since the last look
  Index all_steps;  // since the beginning
};

// It looks at the run now and then, and changes nothing in it.
class InstabilityWatch {
 public:
  virtual ~InstabilityWatch() = default;

  // Starts afresh.
  virtual void begin() {}

  // Returns the steps until the next look, or throws Breakdown. Collective, and waits for the
  // device.
  virtual Index look(const Look& now) = 0;
};

// The watches that a run needs: one with the entropy filter, which keeps a solution finite with any
// step, and one with forward Euler, which slowly amplifies every wave that nothing damps.
class InstabilityWatches {
 public:
  explicit InstabilityWatches(const ControllerContext& context);

  void begin(const IntegratorState& integrator);

  // The steps until a look is due; 0 if one is.
  Index steps_left(const IntegratorState& integrator) const;

  // Takes the looks that are due, or all of them at the end of the run.
  void look(const IntegratorState& integrator);

 private:
  struct Scheduled {
    std::unique_ptr<InstabilityWatch> watch;
    double last_time = 0;
    Index last = 0;
    Index next = 0;
  };

  const TimeSettings& time_settings_;
  std::vector<Scheduled> watches_;
  Index first_step_ = 0;
};

}  // namespace squall
