// Estimates the longest step with which a solution stays stable.
#pragma once

#include "kernels/physics/viscous_rate.hpp"
#include "parallel/communicator.hpp"
#include "solver/snapshot.hpp"

namespace squall {

struct StableStep {
  double step;  // not a number if the solution is nowhere near physical there
  std::int64_t element;
  Point position;

  std::string place() const { return describe(element, position); }
};

ViscousRate viscous_rate(const Settings& settings, Shape shape);

// The least over the mesh, a value that is not finite counting as less than any. Collective.
StableStep estimate_stable_step(const Communicator& world, const Discretisation& discretisation,
                                const Settings& settings, const Snapshot& solution);

}  // namespace squall
