// The size of a change to the solution, relative to the solution and alike for every variable.
#pragma once

#include "discretisation/discretisation.hpp"
#include "discretisation/element_scalars.hpp"
#include "discretisation/register.hpp"
#include "kernels/analysis/changes.hpp"
#include "parallel/device_reduction.hpp"

namespace squall {

// Every measurement is collective, and waits for the device.
class ChangeMeter {
 public:
  ChangeMeter(const Job& job, const Discretisation& discretisation, const FieldLayout& layout,
              const Register& solution);

  // The mean is over all the values in the mesh. If `factors` is given, each element's change is
  // first multiplied by its factor.
  double root_mean_square(const SolutionViews& change,
                          const ElementScalars* factors = nullptr) const;

  // Returns the maximum of the elements' 2-norms.
  double max_norm(const SolutionViews& change) const;

  // Lists the rank's elements on the device, in the order of storage.
  const int* elements(Shape shape) const { return elements_[shape].data(); }

 private:
  ReproducibleSum squares(const SolutionViews& change, const ElementScalars* factors) const;

  const Discretisation& discretisation_;
  const Register& solution_;
  PerShape<Buffer<int>> elements_;
  PerShape<Buffer<int>> storage_indices_;
  DeviceReduction squares_;
  Pointwise<RelativeSquares> kernel_;
};

}  // namespace squall
