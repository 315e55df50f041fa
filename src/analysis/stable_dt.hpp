// Estimates the longest step with which a solution stays stable.
#pragma once

#include "discretisation/host_solution.hpp"
#include "kernels/physics/viscous_rate.hpp"
#include "parallel/communicator.hpp"
#include "settings/boundary_settings.hpp"

namespace squall {

struct StableDt {
  double dt;  // not a number if the solution is nowhere near physical there
  std::int64_t element;
  Point position;

  std::string where() const { return describe(element, position); }
};

ViscousRate viscous_rate(const Settings& settings, Shape shape);

// A flux point at which a boundary sets a state of its own, whose waves may be the fastest.
struct InflowPoint {
  int face;
  int flux_point;
  int nearest;  // of the element's solution points
};

std::vector<InflowPoint> inflow_points(const Discretisation& discretisation,
                                       const std::vector<BoundaryCondition>& conditions,
                                       Shape shape, int element);

// The least over the mesh, for a solution that a run starts from: the boundaries' states count, and
// what the entropy filter will mend counts as mended. Collective.
StableDt estimate_stable_dt(const Communicator& world, const Discretisation& discretisation,
                            const Settings& settings, const HostSolution& solution,
                            const std::vector<BoundaryCondition>& conditions, double time);

// The element whose own values allow the least step, one that is not finite counting as less than
// any. Collective.
StableDt find_worst_element(const Communicator& world, const Discretisation& discretisation,
                            const Settings& settings, const HostSolution& solution);

}  // namespace squall
