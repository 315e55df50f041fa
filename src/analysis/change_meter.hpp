// The size of a change to the solution, relative to the solution and alike for every variable.
#pragma once

#include "integrators/controller.hpp"
#include "kernels/analysis/changes.hpp"
#include "parallel/device_reduction.hpp"

namespace squall {

// Its measures are collective, and wait for the device.
class ChangeMeter {
 public:
  explicit ChangeMeter(const ControllerContext& context);

  // Over all the values in the mesh.
  double root_mean_square(const SolutionViews& change, bool times_local_steps = false) const;

  // The greatest of the elements' 2-norms.
  double max_norm(const SolutionViews& change) const;

  // The rank's elements on the device, in the order in which kernels read them fastest.
  const int* elements(Shape shape) const { return elements_[shape].data(); }

 private:
  ReproducibleSum squares(const SolutionViews& change, bool times_local_steps) const;

  ControllerContext context_;
  PerShape<Buffer<int>> elements_;
  PerShape<Buffer<int>> storage_indices_;
  DeviceReduction squares_;
  Pointwise<RelativeSquares> kernel_;
};

}  // namespace squall
