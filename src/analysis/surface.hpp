// The quadrature points of a boundary on one rank, at which kernels can read the solution.
#pragma once

#include "analysis/probe.hpp"
#include "discretisation/discretisation.hpp"

namespace squall {

class Surface {
 public:
  // The points' arms start at `origin`.
  Surface(Device& device, const Discretisation& discretisation, int boundary, const Rule& rule,
          Point origin = {0, 0});

  int dimensions() const { return dimensions_; }
  Index size() const { return probe_.size(); }
  const Probe& probe() const { return probe_; }
  const SurfacePoint* points() const { return points_.data(); }
  const std::vector<SurfacePoint>& host_points() const { return host_points_; }

 private:
  struct Plan;
  Surface(Device& device, int dimensions, const Plan& plan);

  int dimensions_;
  Probe probe_;
  std::vector<SurfacePoint> host_points_;
  Buffer<SurfacePoint> points_;
};

}  // namespace squall
