// Holds a rank's solution on its device, and takes time steps.
#pragma once

#include <memory>

#include "parallel/job.hpp"
#include "solver/boundary_conditions.hpp"
#include "solver/snapshot.hpp"

namespace squall {

// Each call returns when the device has finished. Only `start` and `advance` exchange halos.
class Stepper {
 public:
  virtual ~Stepper() = default;

  virtual void start(const Snapshot& solution, double time) = 0;

  // Time advances by adding `step` once for each.
  virtual void advance(double time, double step, Index steps) = 0;

  virtual void read(Snapshot& solution) = 0;
  virtual bool is_finite() = 0;

  virtual const Layout& layout() const = 0;
  virtual double halo_seconds() const = 0;
};

// The formats of the fused kernels, if the device has one for every shape in the mesh.
std::optional<PerShape<PatchFormat>> fused_formats(const Device& device,
                                                   const Discretisation& discretisation,
                                                   Precision precision);

// On the fused path if `formats` is given, and otherwise on the matrix path.
std::unique_ptr<Stepper> make_stepper(const Job& job, const Discretisation& discretisation,
                                      const Settings& settings,
                                      const std::vector<BoundaryCondition>& conditions,
                                      const std::optional<PerShape<PatchFormat>>& formats);

}  // namespace squall
