// How many steps to take before looking at the clock and at signals.
#pragma once

#include "run/simulation_view.hpp"

namespace squall {

// Returns the number of steps that a fast machine would take in a tenth of a second.
Index steps_per_poll(const SimulationView& simulation);

// Keeps pauses about `seconds` apart, however slow the steps are: ranks may share a GPU or a core,
// or wait for a disk.
class PollInterval {
 public:
  PollInterval(Index max_steps, double seconds) : max_steps_(max_steps), wanted_seconds_(seconds) {}

  // Returns the number of steps between pauses, which is the same on every rank.
  Index steps() const { return steps_; }

  // Times the steps since the last pause, and adjusts their number. Collective.
  void pause(const Communicator& world);

  // Adjusts the number of steps, given the `seconds` that the slowest rank took for them.
  void adjust(double seconds);

 private:
  Index max_steps_;
  double wanted_seconds_;
  Index steps_ = 1;
  Stopwatch since_pause_;
};

PollInterval poll_interval_for(const SimulationView& simulation);

}  // namespace squall
