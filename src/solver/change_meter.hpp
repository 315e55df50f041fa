// The size of a change to the solution, relative to the solution and alike for every variable.
#pragma once

#include "kernels/analysis/changes.hpp"
#include "parallel/tallies.hpp"
#include "solver/controller.hpp"

namespace squall {

// Its measures are collective, and wait for the device.
class ChangeMeter {
 public:
  explicit ChangeMeter(const Controlled& run);

  // Over all the values in the mesh.
  double root_mean_square(const SolutionViews& change, bool times_local_steps = false) const;

  // The greatest of the elements' 2-norms.
  double greatest(const SolutionViews& change) const;

  // The rank's elements on the device, in the order in which kernels read them fastest.
  const int* elements(Shape shape) const { return elements_[shape].data(); }

 private:
  Tally squares(const SolutionViews& change, bool times_local_steps) const;

  Controlled run_;
  PerShape<Buffer<int>> elements_;
  PerShape<Buffer<int>> places_;
  Tallies squares_;
  Pointwise<RelativeSquares> kernel_;
};

}  // namespace squall
