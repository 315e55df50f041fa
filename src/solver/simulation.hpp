// A case in progress, as its observers see it.
#pragma once

#include <map>
#include <memory>

#include "base/stopwatch.hpp"
#include "parallel/distribute.hpp"
#include "solver/stepper.hpp"

namespace squall {

struct Timings {
  Stopwatch since_launch;
  double setup = 0;
  double stepping = 0;
  std::vector<Named<double>> plugins = {};
};

// Everything here but the accessors is collective.
class Simulation {
 public:
  // Reads the rest of the configuration, and puts the initial condition on the device.
  Simulation(const Job& job, Config& config, Settings settings, DistributedMesh mesh,
             Stopwatch since_launch);

  const Job& job() const { return job_; }
  const Config& config() const { return config_; }
  const Settings& settings() const { return settings_; }
  const DistributedMesh& mesh() const { return mesh_; }
  const Discretisation& discretisation() const { return *discretisation_; }
  const Stepper& stepper() const { return *stepper_; }
  KernelChoice kernels() const { return kernels_; }

  double time() const { return time_; }
  Index steps() const { return steps_; }
  Index evaluations() const { return steps_ * std::ssize(settings_.scheme); }
  bool at_end() const { return time_ == settings_.time.end; }

  Timings& timings() { return timings_; }
  const Timings& timings() const { return timings_; }

  // Takes at most `most_steps` towards `target`. The last step is cut, or stretched by the
  // round-off in the time, so as to land on it.
  void advance(double target, Index most_steps);

  // Stops the run if the solution has diverged.
  void require_finite();

  // The present solution. It stays as it is for as long as it is held.
  std::shared_ptr<const Snapshot> snapshot();

 private:
  void choose_kernels(std::optional<PerShape<PatchFormat>>& formats);
  void require_fit() const;

  const Job& job_;
  Config& config_;
  Settings settings_;
  DistributedMesh mesh_;
  std::unique_ptr<Discretisation> discretisation_;
  KernelChoice kernels_ = KernelChoice::matrix;
  std::unique_ptr<Stepper> stepper_;
  std::shared_ptr<Snapshot> snapshot_;
  Index snapshot_steps_ = 0;

  double time_;
  Index steps_ = 0;
  Index finite_steps_ = 0;  // when the solution was last seen to be finite, and the time then
  double finite_time_;
  Timings timings_;
};

}  // namespace squall
