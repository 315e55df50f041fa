// A case in progress, as its observers see it.
#pragma once

#include <memory>

#include "base/stopwatch.hpp"
#include "parallel/distribute.hpp"
#include "solver/controller.hpp"
#include "solver/snapshot.hpp"

namespace squall {

struct Timings {
  Stopwatch since_launch;
  double setup = 0;
  std::vector<Named<double>> plugins = {};
};

// Everything here but the accessors and `settle` is collective.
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
  Stepper& stepper() { return *stepper_; }
  KernelChoice kernels() const { return kernels_; }

  const Course& course() const { return course_; }
  double time() const { return course_.time; }
  Index steps() const { return course_.steps; }
  Index evaluations() const {
    return (course_.steps + course_.rejections) * std::ssize(settings_.time.scheme);
  }
  bool at_end() const { return course_.time == course_.end; }
  void listen(std::function<void(const Attempt&)> listener) {
    course_.listeners.push_back(std::move(listener));
  }

  Timings& timings() { return timings_; }
  const Timings& timings() const { return timings_; }

  // All the time for which the device has had steps to take, and so includes what observers have
  // queued between them.
  double stepping_seconds() const {
    return settled_seconds_ + (stepping_ ? stepping_->seconds() : 0);
  }

  // Takes from one to `most_steps` steps towards `target`. A GPU may not have finished them.
  void advance(double target, Index most_steps);

  // Waits for the device. Whoever is about to wait for it otherwise must call this first.
  void settle();

  // Stops the run if the solution has diverged.
  void require_finite();

  // Refuses the run if what has been asked of the device is more than it has.
  void require_fit() const;

  // The present solution. It stays as it is for as long as it is held.
  std::shared_ptr<const Snapshot> snapshot();

 private:
  void choose_kernels(std::optional<PerShape<PatchFormat>>& formats);
  void fill_initial_condition();
  bool is_finite();

  const Job& job_;
  Config& config_;
  Settings settings_;
  DistributedMesh mesh_;
  std::unique_ptr<Discretisation> discretisation_;
  KernelChoice kernels_ = KernelChoice::matrix;
  std::unique_ptr<Stepper> stepper_;
  std::unique_ptr<Controller> controller_;
  std::shared_ptr<Snapshot> snapshot_;
  std::optional<Index> snapshot_steps_;
  Buffer<int> flag_;
  std::optional<Pointwise<FlagNonFinite>> flag_non_finite_;

  Course course_;
  Index finite_steps_ = 0;  // when the solution was last seen to be finite, and the time then
  double finite_time_;
  Timings timings_;
  double settled_seconds_ = 0;
  std::optional<Stopwatch> stepping_;
};

}  // namespace squall
