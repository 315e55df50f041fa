// A case in progress, as its observers see it. Nothing here can change the solution or take a step.
#pragma once

#include <memory>

#include "base/stopwatch.hpp"
#include "integrators/controller.hpp"
#include "parallel/distribute.hpp"
#include "rhs/device_solution.hpp"
#include "run/restart.hpp"

namespace squall {

struct Timings {
  Stopwatch since_launch;
  double setup = 0;
  std::vector<Named<double>> plugins = {};
};

class SimulationView {
 public:
  virtual ~SimulationView() = default;

  virtual const Job& job() const = 0;
  virtual const Config& config() const = 0;
  virtual const Settings& settings() const = 0;
  virtual const DistributedMesh& mesh() const = 0;
  virtual const Discretisation& discretisation() const = 0;
  virtual const std::optional<Restart>& restart() const = 0;
  virtual KernelChoice kernels() const = 0;
  virtual FlowView flow() const = 0;
  virtual const Timings& timings() const = 0;

  // Returns all the time for which the device has had steps to take, which includes what observers
  // have queued between them.
  virtual double stepping_seconds() const = 0;

  // The integrator's counts go on across restarts, so those of this run are differences.
  virtual const IntegratorState& integrator() const = 0;
  virtual const IntegratorState& integrator_at_start() const = 0;

  double time() const { return integrator().time; }
  Index step_count() const { return integrator().step_count; }
  bool at_end() const { return integrator().time == integrator().end; }

  double start_time() const { return integrator_at_start().time; }
  Index steps_taken() const { return step_count() - integrator_at_start().step_count; }
  Index steps_rejected() const {
    return integrator().rejections - integrator_at_start().rejections;
  }
  Index evaluations() const {
    if (settings().time.is_implicit()) return integrator().newton.evaluations;
    return (steps_taken() + steps_rejected()) * std::ssize(settings().time.scheme);
  }

  std::optional<double> restart_time() const {
    return restart() ? std::optional(start_time()) : std::nullopt;
  }

  // At a restart, an earlier run has already written out the present solution.
  bool is_at_restart() const { return restart() && steps_taken() == 0; }

  // A listener hears of each attempt at a step, or of each measurement at a mass-flow boundary.
  virtual void listen(std::function<void(const Attempt&)> listener) = 0;
  virtual void listen(int boundary, MassFlowBc::Listener listener) = 0;

  // Lets an observer queue its kernels after every `interval`-th step, with no pause. This is
  // called during set-up. It returns null, on every rank, if the observer must ask for pauses
  // instead.
  virtual StepTask* attach(Index interval, StepTask::Work work, StepTask::Listener listener) = 0;

  // A steady run reads each gauge whenever it checks its residual. They are added during set-up.
  virtual void add_gauge(ForceGauge gauge) = 0;
  virtual bool has_gauges() const = 0;

  // Waits for the device and stops the stepping timer. Any other wait for it must follow this call.
  virtual void synchronize() = 0;

  // Stops the run if the solution has blown up. Collective.
  virtual void require_finite() = 0;

  // Returns the present solution, which is finite, and stays as it is while it is held. Collective.
  virtual std::shared_ptr<const HostSolution> host_solution() = 0;
  virtual RunState state() = 0;
};

}  // namespace squall
