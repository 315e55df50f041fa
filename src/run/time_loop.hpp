// Advances a simulation, pausing where its observers ask.
#pragma once

#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "io/output/outputs.hpp"
#include "run/poll_interval.hpp"
#include "run/simulation.hpp"

namespace squall {

// An observer must ask for the same pauses on every rank. All but `claim` and `begin`, which only
// the root calls, may be collective.
class Observer {
 public:
  virtual ~Observer() = default;

  // The next time to land on.
  virtual double next_time() const { return std::numeric_limits<double>::infinity(); }

  // Asks for a pause whenever the count of steps is a multiple of this.
  virtual Index step_interval() const { return std::numeric_limits<Index>::max(); }

  // Names its files, and touches none.
  virtual void claim(Outputs& /*outputs*/) {}

  // Once the whole case has been accepted, and the outputs are open.
  virtual void begin(const Simulation& /*simulation*/, Outputs& /*outputs*/) {}

  // Called at the start and at every pause, whoever asked for it.
  virtual void observe(Simulation& simulation) = 0;

  // Whether it is time for a file that a run could restart from. `save` then follows `observe`,
  // with what `prepare_to_save` gives.
  virtual bool will_save(const Simulation& /*simulation*/) const { return false; }
  virtual void save(Simulation& /*simulation*/, RestartData&& /*kept*/) {}
  virtual bool has_saved(const Simulation& /*simulation*/) const { return false; }

  virtual void flush(Simulation& /*simulation*/) {}

  // Completes work that is still going on, at the end of the run or after it has failed.
  virtual void finish(Simulation& /*simulation*/) {}

  // What a solution file must hold for this observer to go on.
  virtual void keep(const Simulation& /*simulation*/, RestartData& /*data*/) const {}

  // A name to call a checkpoint after.
  virtual std::optional<std::filesystem::path> file_name(double /*time*/) const { return {}; }
};

// Those with a name have their time reported in /stats.
using Observers = std::vector<Named<std::unique_ptr<Observer>>>;

// Flushes the observers, so that a restart leaves no gap in their rows, and gathers what they keep.
RestartData prepare_to_save(Simulation& simulation, const Observers& observers);

// A restart with no steps to take leaves every file alone.
bool is_finished_already(const Simulation& simulation);

// After an error from any of these, the observers have finished. Collective.
class TimeLoop {
 public:
  // Opens the outputs that the observers have claimed, and shows them the first solution.
  TimeLoop(Simulation& simulation, const Observers& observers, Outputs& outputs);

  // Stops sooner at the end of the run, or once `wants_to_stop` on any rank. That is asked several
  // times a second, and at the time of each file.
  void advance_to(double time, const std::function<bool()>& wants_to_stop);

  void finish();

  // For other work on which the run may fail.
  void guard(const std::function<void()>& work);

 private:
  void notify();
  bool advance_to_next_pause(double target);
  std::optional<Error> finish_observers(std::optional<Error> failure);

  Simulation& simulation_;
  const Observers& observers_;
  PollInterval poll_interval_;
  Index next_own_pause_;  // a count of steps
};

}  // namespace squall
