// Sets up a case and advances it, watching for a blow-up.
#pragma once

#include "integrators/instability.hpp"
#include "run/blow_up.hpp"
#include "run/simulation_view.hpp"
#include "run/tuning.hpp"

namespace squall {

// The functions that this class adds to the view are collective, except for the accessors.
class Simulation final : public SimulationView {
 public:
  // Reads the rest of the configuration and the first solution, but runs nothing on the device.
  Simulation(const Job& job, Config& config, Settings settings, DistributedMesh mesh,
             std::optional<Restart> restart, Stopwatch since_launch);

  // Puts the first solution on the device. Refuses a run that does not fit in its memory.
  void start();

  // Goes back to the start of the run, whose host solution is `first`. Observers are not rewound.
  void rewind(const HostSolution& first);

  // Gives a key of [constants] a new value, or else throws and changes nothing. Returns
  // whether the value differs from the old one.
  bool set_constant(const std::string& name, double value);

  using SharedTuning = std::shared_ptr<const Tuning>;
  const SharedTuning& tuning() const { return tuning_; }

  // Goes on from another solution, state and tuning, even after a blow-up. Attached tasks stop.
  void resume(const HostSolution& solution, const RunState& state, const SharedTuning& tuning);

  void stop_listeners();

  const Job& job() const override { return job_; }
  const Config& config() const override { return config_; }
  const Settings& settings() const override { return settings_; }
  const DistributedMesh& mesh() const override { return mesh_; }
  const Discretisation& discretisation() const override { return *discretisation_; }
  const std::optional<Restart>& restart() const override { return restart_; }
  KernelChoice kernels() const override { return kernels_; }
  FlowView flow() const override { return FlowView(*solution_); }
  const Timings& timings() const override { return timings_; }
  const IntegratorState& integrator() const override { return integrator_; }
  const IntegratorState& integrator_at_start() const override { return first_.integrator; }
  double stepping_seconds() const override {
    return synchronized_seconds_ + (stepping_ ? stepping_->seconds() : 0);
  }

  void listen(std::function<void(const Attempt&)> listener) override;
  void listen(int boundary, MassFlowBc::Listener listener) override;
  StepTask* attach(Index interval, StepTask::Work work, StepTask::Listener listener) override;
  void add_gauge(ForceGauge gauge) override { gauges_.push_back(std::move(gauge)); }
  bool has_gauges() const override { return !gauges_.empty(); }
  void synchronize() override;
  void require_finite() override;
  std::shared_ptr<const HostSolution> host_solution() override;
  RunState state() override { return stepper_->state(integrator_); }

  Timings& timings() { return timings_; }

  // Returns the stable dt that was estimated for the initial solution.
  const StableDt& stable_dt() const { return stable_dt_; }

  // Returns the host memory that the controller will need on this rank.
  std::size_t host_bytes() const { return controller_->host_bytes(); }

  // Takes from one to `max_steps` steps towards `target`. A GPU may not have finished them.
  void advance(double target, Index max_steps);

  // Stops the run if the solution has blown up, or if it has ended with a dt that is unstable.
  void require_sound();

  // Throws if a steady run has ended unconverged. It is called after the last files are written. It
  // is not collective, but every rank throws or none does.
  void require_converged() const;

 private:
  void fill_first_solution();
  void choose_kernels(std::optional<PerShape<PatchFormat>>& formats);
  void require_fit() const;
  void begin();
  void republish();
  void take_tuning(const SharedTuning& tuning);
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
  SharedTuning tuning_;
  std::set<std::string> tunable_constants_;
  KernelChoice kernels_ = KernelChoice::matrix;
  std::unique_ptr<DeviceSolution> solution_;
  std::unique_ptr<Stepper> stepper_;
  std::vector<ForceGauge> gauges_;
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
