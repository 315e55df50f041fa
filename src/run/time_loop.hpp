// Advances a simulation, pausing where its observers ask.
#pragma once

#include "run/observer.hpp"
#include "run/poll_interval.hpp"
#include "run/simulation.hpp"

namespace squall {

// Every function is collective. After an error from any of them, the observers have finished.
class TimeLoop {
 public:
  // Opens the outputs that the observers have claimed, and shows them the first solution.
  TimeLoop(Simulation& simulation, const Observers& observers, Outputs& outputs);

  // Advances to `time`, but stops sooner at the end of the run or once `wants_to_stop` holds on any
  // rank. That is asked several times a second, and at the time of each file. Returns false
  // if it has held.
  bool advance_to(double time, const std::function<bool()>& wants_to_stop);

  void finish();

  // Runs `work`, and finishes the observers if it fails.
  void guard(const std::function<void()>& work);

 private:
  void notify();
  bool advance_to_next_pause(double target);
  std::optional<Error> finish_observers(std::optional<Error> failure);

  Simulation& simulation_;
  const Observers& observers_;
  PollInterval poll_interval_;
  Index next_own_pause_;  // The loop next polls at this step count.
};

}  // namespace squall
