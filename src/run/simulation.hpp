// A case in progress, as its observers see it.
#pragma once

#include <memory>

#include "base/stopwatch.hpp"
#include "integrators/instability.hpp"
#include "parallel/distribute.hpp"
#include "run/blow_up.hpp"
#include "run/restart.hpp"

namespace squall {

struct Timings {
  Stopwatch since_launch;
  double setup = 0;
  std::vector<Named<double>> plugins = {};
};

// Everything here but the accessors and `synchronize` is collective.
class Simulation {
 public:
  // Reads the rest of the configuration and the first solution, but runs nothing on the device.
  Simulation(const Job& job, Config& config, Settings settings, DistributedMesh mesh,
             std::optional<Restart> restart, Stopwatch since_launch);

  // Refuses the run if more has been asked of the device than it has.
  void start();

  // Goes back to the start, of which this is the snapshot. Observers would not follow.
  void rewind(const HostSolution& first);

  const Job& job() const { return job_; }
  const Config& config() const { return config_; }
  const Settings& settings() const { return settings_; }
  const DistributedMesh& mesh() const { return mesh_; }
  const Discretisation& discretisation() const { return *discretisation_; }
  const Stepper& stepper() const { return *stepper_; }
  Stepper& stepper() { return *stepper_; }
  KernelChoice kernels() const { return kernels_; }
  const StableDt& stable_dt() const { return stable_dt_; }  // of the first solution

  const IntegratorState& integrator() const { return integrator_; }
  double time() const { return integrator_.time; }
  Index step_count() const { return integrator_.step_count; }
  bool at_end() const { return integrator_.time == integrator_.end; }

  // Whether a run that seeks a steady state has come to its end without one.
  bool is_unconverged() const {
    return at_end() && settings_.time.cfl.residual_drop &&
           integrator_.steadiness == Steadiness::unsteady;
  }

  void listen(std::function<void(const Attempt&)> listener) {
    integrator_.listeners.push_back(std::move(listener));
  }

  // These four are of this run, and not of those that it continues.
  double start_time() const { return first_.integrator.time; }
  Index steps_taken() const { return integrator_.step_count - first_.integrator.step_count; }
  Index steps_rejected() const { return integrator_.rejections - first_.integrator.rejections; }
  Index evaluations() const {
    return (steps_taken() + steps_rejected()) * std::ssize(settings_.time.scheme);
  }

  const std::optional<Restart>& restart() const { return restart_; }
  std::optional<double> restart_time() const {
    return restart_ ? std::optional(start_time()) : std::nullopt;
  }

  // An earlier run has then already written out the present solution.
  bool is_at_restart() const { return restart_ && steps_taken() == 0; }

  Timings& timings() { return timings_; }
  const Timings& timings() const { return timings_; }

  // All the time for which the device has had steps to take, and so includes what observers have
  // queued between them.
  double stepping_seconds() const {
    return synchronized_seconds_ + (stepping_ ? stepping_->seconds() : 0);
  }

  // Takes from one to `max_steps` steps towards `target`. A GPU may not have finished them.
  void advance(double target, Index max_steps);

  // Waits for the device. Whoever is about to wait for it otherwise must call this first.
  void synchronize();

  // Stops the run if the solution has diverged.
  void require_finite();

  // The same, and at the end of the run also if its step is unstable.
  void require_sound();

  // For when the last files have been written. Not collective, but every rank throws or none.
  void require_converged() const;

  // The present solution, which is finite. It stays as it is for as long as it is held.
  std::shared_ptr<const HostSolution> host_solution();
  RunState state() { return stepper_->state(integrator_); }

 private:
  void fill_first_solution();
  void choose_kernels(std::optional<PerShape<PatchFormat>>& formats);
  void require_fit() const;
  void begin();
  void require_stable();
  void copy_to_host();
  void or_fail(const std::function<void()>& work);
  [[noreturn]] void fail(const std::string& sign);

  const Job& job_;
  Config& config_;
  Settings settings_;
  DistributedMesh mesh_;
  std::optional<Restart> restart_;
  std::unique_ptr<Discretisation> discretisation_;
  std::vector<BoundaryCondition> conditions_;
  KernelChoice kernels_ = KernelChoice::matrix;
  std::unique_ptr<Stepper> stepper_;
  std::unique_ptr<Controller> controller_;
  std::unique_ptr<BlowUpWatch> watch_;
  std::optional<InstabilityWatches> instabilities_;
  std::shared_ptr<HostSolution> host_solution_;
  Index copied_step_count_ = 0;
  StableDt stable_dt_{};

  RunState first_;
  IntegratorState integrator_;
  std::optional<Error> failure_;
  Timings timings_;
  double synchronized_seconds_ = 0;
  std::optional<Stopwatch> stepping_;
};

}  // namespace squall
