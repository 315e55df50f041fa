// Advances a simulation to its end, pausing where its observers ask.
#pragma once

#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "solver/simulation.hpp"

namespace squall {

// An observer must ask for the same pauses on every rank.
class Observer {
 public:
  virtual ~Observer() = default;

  // The next time to land on.
  virtual double next_time() const { return std::numeric_limits<double>::infinity(); }

  // Asks for a pause whenever the count of steps is a multiple of this.
  virtual Index step_interval() const { return std::numeric_limits<Index>::max(); }

  // Called at the start and at every pause, whoever asked for it.
  virtual void observe(Simulation& simulation) = 0;

  // Completes work that is still going on, at the end of the run or after it has diverged.
  virtual void finish(Simulation& /*simulation*/) {}
};

// Those with a name have their time reported in /stats.
using Observers = std::vector<Named<std::unique_ptr<Observer>>>;

void run_to_end(Simulation& simulation, const Observers& observers);

}  // namespace squall
