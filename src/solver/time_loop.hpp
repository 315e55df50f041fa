// Advances a simulation, pausing where its observers ask.
#pragma once

#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "solver/pace.hpp"
#include "solver/simulation.hpp"

namespace squall {

// An observer must ask for the same pauses on every rank. All but `begin` may be collective.
class Observer {
 public:
  virtual ~Observer() = default;

  // The next time to land on.
  virtual double next_time() const { return std::numeric_limits<double>::infinity(); }

  // Asks for a pause whenever the count of steps is a multiple of this.
  virtual Index step_interval() const { return std::numeric_limits<Index>::max(); }

  // Once the whole case has been accepted. No file is touched before.
  virtual void begin(const Simulation& /*simulation*/) {}

  // Called at the start and at every pause, whoever asked for it.
  virtual void observe(Simulation& simulation) = 0;

  // Whether `observe` is about to write a file that a run could restart from. All the observers
  // are then flushed first, so that a kill leaves no gap in their rows.
  virtual bool will_save(const Simulation& /*simulation*/) const { return false; }
  virtual void flush(Simulation& /*simulation*/) {}

  // Completes work that is still going on, at the end of the run or after it has failed.
  virtual void finish(Simulation& /*simulation*/) {}

  // For a checkpoint: what it must hold for this observer to go on, and a name to call it after.
  virtual void keep(const Simulation& /*simulation*/, RestartData& /*data*/) const {}
  virtual std::optional<std::filesystem::path> file_name(double /*time*/) const { return {}; }
};

// Those with a name have their time reported in /stats.
using Observers = std::vector<Named<std::unique_ptr<Observer>>>;

// After an error from any of these, the observers have finished. Collective.
class TimeLoop {
 public:
  // Shows the observers the first solution.
  TimeLoop(Simulation& simulation, const Observers& observers);

  // Stops sooner at the end of the run, or once `wants_to_stop` on any rank. That is asked several
  // times a second, after a step.
  void advance_to(double time, const std::function<bool()>& wants_to_stop);

  void finish();

 private:
  void guard(const std::function<void()>& work);
  void notify();
  void advance_to_next_pause(double target);
  std::exception_ptr finish_observers(std::exception_ptr failure);

  Simulation& simulation_;
  const Observers& observers_;
  Pace pace_;
  Index next_own_pause_;  // a count of steps
};

}  // namespace squall
