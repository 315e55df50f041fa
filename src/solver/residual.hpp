// Norms of dU/dt over all the solution points, unweighted.
#pragma once

#include "kernels/analysis/terms.hpp"
#include "parallel/tallies.hpp"
#include "solver/stepper.hpp"

namespace squall {

// What a tally of a norm's terms comes to.
double norm_value(const Norm& norm, const Tally& terms);

class Residual {
 public:
  // There is room for so many rows, each of which is one look at the solution.
  Residual(const Job& job, const Discretisation& discretisation, Stepper& stepper, Norm norm,
           int rows);

  void record(double time, int row) const;

  // [row][variable]. Collective, and waits for the device.
  std::vector<double> collect(int rows) const;

 private:
  const MeshPart& part_;
  Stepper& stepper_;
  Norm norm_;
  PerShape<Buffer<int>> elements_;
  Tallies tallies_;
  Pointwise<ElementNorms> kernel_;
};

}  // namespace squall
