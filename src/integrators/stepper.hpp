// Holds a rank's solution on its device, and takes time steps.
#pragma once

#include <memory>

#include "discretisation/register.hpp"
#include "integrators/run_state.hpp"
#include "kernels/analysis/rates.hpp"
#include "parallel/job.hpp"
#include "settings/boundary_settings.hpp"

namespace squall {

// Calls that step are collective. They leave no message in flight, but may leave work on the
// device's main queue.
class Stepper {
 public:
  virtual ~Stepper() = default;

  // Once the solution has been filled in.
  virtual void start(const RunState& state) = 0;

  // Between steps. Waits for the device, but is not collective.
  virtual RunState state(const IntegratorState& integrator) = 0;

  // Time advances by adding `dt` once for each.
  virtual void advance(double time, double dt, Index steps) = 0;

  // With an adaptive scheme: proposes a step, and tallies the squares of its error. One of the next
  // two must follow.
  virtual ReproducibleSum attempt(double time, double dt) = 0;
  virtual void accept() = 0;
  virtual void reject(double time) = 0;

  // dU/dt, which lasts until the next step, and changes nothing. Its room must be reserved first.
  virtual void reserve_slope() = 0;
  virtual SolutionViews rhs(double time) = 0;

  // With viscosity: the corrected gradient. It lasts until the next step or slope, and is not
  // collective.
  virtual void reserve_gradient() = 0;
  virtual Gradient<SolutionViews> gradient() = 0;

  // Two fields, numbered 0 and 1, in which to try out other states between steps. The second call
  // replaces the state in one of them by its dU/dt times the step, or the local steps. They last
  // until the next step, slope or gradient.
  virtual void reserve_trials() = 0;
  virtual void take_increment(int trial, double time, double dt) = 0;
  virtual SolutionViews trial(int number) const = 0;

  // How many times one of this rank's elements has been filtered in a step. Waits for the device.
  virtual Index filter_uses() const = 0;

  virtual bool reads_time() const = 0;  // whether any boundary or source does
  virtual GhostView ghosts() const = 0;
  virtual std::vector<MassFlowBc>& mass_flow_bcs() = 0;
  virtual SolutionViews solution() const = 0;
  virtual double* local_dt(Shape shape) const = 0;  // by place; null without local-cfl
  virtual const ShapeStorage& format(Shape shape) const = 0;
  virtual const PatchLayout& layout() const = 0;
  virtual double halo_seconds() const = 0;
};

// The formats of the fused kernels, if the device has one for every shape in the mesh.
std::optional<PerShape<PatchFormat>> fused_formats(const Device& device,
                                                   const Discretisation& discretisation,
                                                   const Settings& settings);

// On the fused path if `formats` is given, and otherwise on the matrix path.
std::unique_ptr<Stepper> make_stepper(const Job& job, const Discretisation& discretisation,
                                      const Settings& settings,
                                      const std::vector<BoundaryCondition>& conditions,
                                      const std::optional<PerShape<PatchFormat>>& formats);

}  // namespace squall
