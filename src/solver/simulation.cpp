#include "solver/simulation.hpp"

#include <algorithm>
#include <numeric>

namespace squall {

Simulation::Simulation(const Job& job, Config& config, Settings settings, DistributedMesh mesh,
                       Stopwatch since_launch)
    : job_(job),
      config_(config),
      settings_(std::move(settings)),
      mesh_(std::move(mesh)),
      time_(settings_.time.start),
      finite_time_(time_),
      timings_{since_launch} {
  std::vector<BoundaryCondition> conditions;
  std::optional<PerShape<PatchFormat>> formats;
  job.world().together([&] {
    conditions = read_boundary_conditions(config, mesh_.part);
    const FlowField initial_flow(config, "soln-ics");
    discretisation_ = std::make_unique<Discretisation>(mesh_.part, config, settings_);
    snapshot_ = std::make_shared<Snapshot>(job.device(), *discretisation_, settings_.precision);
    snapshot_->fill(initial_flow, settings_.gamma, time_);
    formats = fused_formats(job.device(), *discretisation_, settings_.precision);
  });
  choose_kernels(formats);
  job.world().together(
      [&] { stepper_ = make_stepper(job, *discretisation_, settings_, conditions, formats); });
  require_fit();
  stepper_->start(*snapshot_, time_);
}

// The two paths round differently, so the ranks all take the same one.
void Simulation::choose_kernels(std::optional<PerShape<PatchFormat>>& formats) {
  const std::vector<int> able = job_.world().all(formats ? 1 : 0);
  const bool all_able = std::count(able.begin(), able.end(), 0) == 0;
  if (settings_.kernels == KernelChoice::fused && !all_able) {
    throw SharedError(config_.section("backend").error(
        "kernels", "there is no fused kernel for this case on this device; use auto or matrix"));
  }
  if (settings_.kernels == KernelChoice::matrix || !all_able) formats.reset();
  kernels_ = formats ? KernelChoice::fused : KernelChoice::matrix;
}

void Simulation::require_fit() const {
  const Device& device = job_.device();
  const std::vector<std::size_t> needs = job_.world().all(device.requested_bytes());
  job_.world().together([&] {
    if (device.fits()) return;
    const auto gibibytes = [](std::size_t bytes) { return static_cast<double>(bytes) / (1 << 30); };
    const double total = gibibytes(std::accumulate(needs.begin(), needs.end(), std::size_t{0}));
    const double each = gibibytes(device.capacity());
    constexpr double imbalance = 1.03;  // and the halos that more ranks bring
    const double enough = std::max(std::ceil(imbalance * total / each),
                                   static_cast<double>(distinct_gpus(job_.seats()).size() + 1));
    throw bad_environment(
        "the case needs {:.3g} GiB of memory, of which {:.3g} GiB on rank {} ({}), where {:.3g} "
        "GiB is free. Run it on {} such {} or more, or with a lower order or in single precision.",
        total, gibibytes(device.requested_bytes()), job_.world().rank(),
        job_.seats()[job_.world().rank()].host, each, enough, job_.on_gpus() ? "GPUs" : "nodes");
  });
}

void Simulation::advance(double target, Index most_steps) {
  const TimeSettings& clock = settings_.time;
  const double longest_step = clock.step + clock.tolerance();
  double reached = time_;
  Index steps = 0;
  for (; steps < most_steps && target - reached > longest_step; ++steps) reached += clock.step;
  const bool lands = steps == 0;

  const Stopwatch stopwatch;
  stepper_->advance(time_, lands ? target - time_ : clock.step, lands ? 1 : steps);
  timings_.stepping += stopwatch.seconds();
  time_ = lands ? target : reached;
  steps_ += lands ? 1 : steps;
}

void Simulation::require_finite() {
  if (finite_steps_ == steps_) return;
  job_.world().together([&] {
    if (stepper_->is_finite()) return;
    throw Error(ExitCode::diverged,
                fmt::format("the solution diverged between t = {:.9g} and t = {:.9g} (step {}): "
                            "{}, is not finite. Try a dt smaller than {}; if the flow has shocks, "
                            "try a lower order.",
                            finite_time_, time_, steps_, snapshot()->find_non_finite().value(),
                            settings_.time.step));
  });
  finite_steps_ = steps_;
  finite_time_ = time_;
}

std::shared_ptr<const Snapshot> Simulation::snapshot() {
  if (snapshot_steps_ != steps_) {
    if (snapshot_.use_count() > 1) {
      snapshot_ = std::make_shared<Snapshot>(job_.device(), *discretisation_, settings_.precision);
    }
    stepper_->read(*snapshot_);
    snapshot_steps_ = steps_;
  }
  return snapshot_;
}

}  // namespace squall
