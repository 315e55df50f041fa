// Norms of dU/dt over all the solution points, unweighted.
#pragma once

#include "analysis/norms.hpp"
#include "integrators/stepper.hpp"

namespace squall {

class Residual {
 public:
  // There is room for so many rows, each of which is one look at the solution.
  Residual(const Job& job, const Discretisation& discretisation, Stepper& stepper, Norm norm,
           int rows);

  void record(double time, int row) const;

  // [row][variable]. Collective, and waits for the device.
  std::vector<double> collect(int rows) const { return norms_.collect(rows * variable_count); }

 private:
  const MeshPart& part_;
  Stepper& stepper_;
  PerShape<Buffer<int>> elements_;
  Norms norms_;
  Pointwise<ElementNorms> kernel_;
};

}  // namespace squall
