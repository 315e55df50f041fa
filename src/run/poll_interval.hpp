// How many steps to take before looking at the clock and at signals.
#pragma once

#include "run/simulation_view.hpp"

namespace squall {

// What a fast machine would take in a tenth of a second.
Index steps_per_poll(const SimulationView& simulation);

// Keeps pauses about so many seconds apart, however slow the steps are: ranks may share a GPU
// or a core, or wait for a disk.
class PollInterval {
 public:
  PollInterval(Index max_steps, double seconds) : max_steps_(max_steps), wanted_seconds_(seconds) {}

  // The same on every rank.
  Index steps() const { return steps_; }

  // Once those steps are done. Collective.
  void pause(const Communicator& world);

  // For what the slowest rank took over them.
  void adjust(double seconds);

 private:
  Index max_steps_;
  double wanted_seconds_;
  Index steps_ = 1;
  Stopwatch since_pause_;
};

PollInterval poll_interval_for(const SimulationView& simulation);

}  // namespace squall
