// An observer looks at a run at its pauses. Every plugin is one.
#pragma once

#include <limits>

#include "io/output/outputs.hpp"
#include "run/simulation_view.hpp"

namespace squall {

// An observer must ask for the same pauses on every rank. Only the root calls `claim` and `begin`;
// the other functions may be collective.
class Observer {
 public:
  virtual ~Observer() = default;

  // Returns the next time on which the run must land.
  virtual double next_time() const { return std::numeric_limits<double>::infinity(); }

  // The run pauses whenever the step count is a multiple of this interval.
  virtual Index step_interval() const { return std::numeric_limits<Index>::max(); }

  // Declares the observer's files, without touching them.
  virtual void claim(Outputs& /*outputs*/) {}

  // Runs once the whole case has been accepted and the outputs are open.
  virtual void begin(const SimulationView& /*simulation*/, Outputs& /*outputs*/) {}

  // Runs at the start and at every pause, whichever observer asked for it.
  virtual void observe(SimulationView& simulation) = 0;

  // Returns whether a file that a run could restart from is due. If so, `save` follows `observe`,
  // with the result of `prepare_to_save`.
  virtual bool will_save(const SimulationView& /*simulation*/) const { return false; }
  virtual void save(SimulationView& /*simulation*/, RestartData&& /*kept*/) {}
  virtual bool has_saved(const SimulationView& /*simulation*/) const { return false; }

  virtual void flush(SimulationView& /*simulation*/) {}

  // Completes work that is still going on, at the end of the run or after it has failed.
  virtual void finish(SimulationView& /*simulation*/) {}

  // Adds to `data` what a solution file must hold for this observer to resume.
  virtual void keep(const SimulationView& /*simulation*/, RestartData& /*data*/) const {}

  // A writer of solutions observes after the others, and a checkpoint is named after its files.
  virtual bool writes_solutions() const { return false; }
  virtual std::filesystem::path solution_name(double /*time*/) const { return {}; }
};

// The time spent in each observer that has a name is reported in /stats.
using Observers = std::vector<Named<std::unique_ptr<Observer>>>;

// Flushes the observers, so that a restart leaves no gap in their rows, and gathers what they keep.
RestartData prepare_to_save(SimulationView& simulation, const Observers& observers);

// Returns whether this is a restart with no steps to take, which leaves every file alone.
bool is_finished_already(const SimulationView& simulation);

}  // namespace squall
