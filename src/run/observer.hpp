// An observer looks at a run at its pauses. Every plugin is one.
#pragma once

#include <limits>

#include "io/output/outputs.hpp"
#include "run/simulation_view.hpp"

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
  virtual void begin(const SimulationView& /*simulation*/, Outputs& /*outputs*/) {}

  // Called at the start and at every pause, whoever asked for it.
  virtual void observe(SimulationView& simulation) = 0;

  // Whether it is time for a file that a run could restart from. `save` then follows `observe`,
  // with what `prepare_to_save` gives.
  virtual bool will_save(const SimulationView& /*simulation*/) const { return false; }
  virtual void save(SimulationView& /*simulation*/, RestartData&& /*kept*/) {}
  virtual bool has_saved(const SimulationView& /*simulation*/) const { return false; }

  virtual void flush(SimulationView& /*simulation*/) {}

  // Completes work that is still going on, at the end of the run or after it has failed.
  virtual void finish(SimulationView& /*simulation*/) {}

  // What a solution file must hold for this observer to go on.
  virtual void keep(const SimulationView& /*simulation*/, RestartData& /*data*/) const {}

  // A writer of solutions observes after the others, and a checkpoint is called after its files.
  virtual bool writes_solutions() const { return false; }
  virtual std::filesystem::path solution_name(double /*time*/) const { return {}; }
};

// Those with a name have their time reported in /stats.
using Observers = std::vector<Named<std::unique_ptr<Observer>>>;

// Flushes the observers, so that a restart leaves no gap in their rows, and gathers what they keep.
RestartData prepare_to_save(SimulationView& simulation, const Observers& observers);

// A restart with no steps to take leaves every file alone.
bool is_finished_already(const SimulationView& simulation);

}  // namespace squall
