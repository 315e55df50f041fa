// Finds steps that are unstable although the solution stays finite.
#pragma once

#include "integrators/controller.hpp"

namespace squall {

// A look is one inspection of a run by a watch.
struct Look {
  double time;
  double dt;        // The steps have this dt, unless they are local.
  Index steps;      // This many steps have been taken since the last look.
  Index all_steps;  // This many have been taken since the watches began.
};

// A watch looks at the run now and then, and changes nothing in it but the field's traces.
class InstabilityWatch {
 public:
  virtual ~InstabilityWatch() = default;

  // Forgets the earlier looks.
  virtual void begin() {}

  // Returns the number of steps until the next look, or throws Breakdown. It waits for the device.
  // Collective.
  virtual Index look(const Look& now) = 0;
};

// A run has one watch if it uses the entropy filter, which keeps a solution finite with any dt, and
// one if it uses forward Euler, which slowly amplifies every wave that nothing damps.
class InstabilityWatches {
 public:
  // `stable_dt` is the estimate for the start of the run.
  InstabilityWatches(const ControllerContext& context, double stable_dt);

  void begin(const IntegratorState& integrator);

  // Returns the number of steps until a look is due, or 0 if one is due now.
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

  ControllerContext context_;
  std::vector<Scheduled> watches_;
  Index first_step_ = 0;
};

}  // namespace squall
