// Estimates the maximum dt with which a solution stays stable.
#pragma once

#include "discretisation/host_solution.hpp"
#include "kernels/physics/viscous_rate.hpp"
#include "parallel/communicator.hpp"
#include "settings/boundary_settings.hpp"

namespace squall {

struct StableDt {
  double dt;  // dt is NaN if the element's solution is nowhere near physical.
  std::int64_t element;
  Point position;
  int dimensions = 0;

  std::string where() const { return describe(element, position, dimensions); }
};

ViscousRate viscous_rate(const Settings& settings, Shape shape);

// At an inflow point, a boundary imposes a state of its own, whose waves may be the fastest.
struct InflowPoint {
  int face;
  int flux_point;
  int nearest;  // This solution point of the element is nearest to the flux point.
};

std::vector<InflowPoint> inflow_points(const Discretisation& discretisation,
                                       const std::vector<BoundaryCondition>& conditions,
                                       Shape shape, int element);

// Returns the minimum stable dt over the mesh, for a solution that a run starts from. The
// boundaries' states count, and an element that will be filtered counts as filtered. Collective.
StableDt estimate_stable_dt(const Communicator& world, const Discretisation& discretisation,
                            const Settings& settings, const HostSolution& solution,
                            const std::vector<BoundaryCondition>& conditions, double time);

// Finds the element whose own values allow the minimum dt. An element that is not finite ranks
// below any other. Collective.
StableDt find_worst_element(const Communicator& world, const Discretisation& discretisation,
                            const Settings& settings, const HostSolution& solution);

}  // namespace squall
