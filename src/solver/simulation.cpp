#include "solver/simulation.hpp"

#include <algorithm>
#include <numeric>

#include "solver/rules.hpp"

namespace squall {

Simulation::Simulation(const Job& job, Config& config, Settings settings, DistributedMesh mesh,
                       Stopwatch since_launch)
    : job_(job),
      config_(config),
      settings_(std::move(settings)),
      mesh_(std::move(mesh)),
      course_{settings_.time.start, settings_.time.end},
      finite_time_(course_.time),
      timings_{since_launch} {
  std::vector<BoundaryCondition> conditions;
  std::optional<PerShape<PatchFormat>> formats;
  job.world().together([&] {
    conditions = read_boundary_conditions(config, mesh_.part, settings_);
    discretisation_ = std::make_unique<Discretisation>(mesh_.part, config, settings_);
    fill_initial_condition();
    if (settings_.anti_aliasing.any()) return;
    formats = fused_formats(job.device(), *discretisation_, settings_.precision);
  });
  choose_kernels(formats);
  job.world().together([&] {
    stepper_ = make_stepper(job, *discretisation_, settings_, conditions, formats);
    controller_ = make_controller({job, *discretisation_, settings_, *stepper_});
    flag_ = {job.device(), 1, Memory::pinned};
    flag_non_finite_.emplace(job.device());
  });
  require_fit();
  snapshot_->write(stepper_->solution());
  stepper_->start(time());
  if (!settings_.entropy_filter) snapshot_steps_ = 0;
}

void Simulation::fill_initial_condition() {
  const Section section = config_.section("soln-ics");
  const FlowField flow(section);
  snapshot_ = std::make_shared<Snapshot>(job_.device(), *discretisation_, settings_.precision);
  for (const Shape shape : discretisation_->shapes()) {
    const PointFamily family = discretisation_->reference(shape).solution_family;
    snapshot_->fill(shape, flow, read_rule(section, shape, family), settings_.gamma, time());
  }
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
  if (!stepping_) stepping_.emplace();
  controller_->advance(course_, target, most_steps);
  if (!job_.device().is_asynchronous()) settle();
}

void Simulation::settle() {
  job_.device().wait(Queue::main);
  settled_seconds_ = stepping_seconds();
  stepping_.reset();
}

bool Simulation::is_finite() {
  *flag_.data() = 0;
  const SolutionViews solution = stepper_->solution();
  for (const Shape shape : discretisation_->shapes()) {
    const Index values =
        Index{mesh_.part.blocks[shape].size()} * discretisation_->element_values(shape);
    (*flag_non_finite_)({solution[shape], flag_.data()}, values);
  }
  job_.device().wait(Queue::main);
  return *flag_.data() == 0;
}

void Simulation::require_finite() {
  settle();
  if (finite_steps_ == steps()) return;
  job_.world().together([&] {
    if (is_finite()) return;
    const TimeSettings& clock = settings_.time;
    const bool has_cfl = clock.control == Control::cfl || clock.control == Control::local_cfl;
    throw Error(ExitCode::diverged,
                fmt::format("the solution diverged between t = {:.9g} and t = {:.9g} (step {}): "
                            "{}, is not finite. Try a {} smaller than {}{}.",
                            finite_time_, time(), steps(), snapshot()->find_non_finite().value(),
                            has_cfl ? "cfl" : "dt", has_cfl ? clock.cfl.number : clock.step,
                            shock_advice(settings_)));
  });
  finite_steps_ = steps();
  finite_time_ = time();
}

std::shared_ptr<const Snapshot> Simulation::snapshot() {
  if (snapshot_steps_ != steps()) {
    if (snapshot_.use_count() > 1) {
      snapshot_ = std::make_shared<Snapshot>(job_.device(), *discretisation_, settings_.precision);
    }
    settle();
    snapshot_->read(stepper_->solution());
    snapshot_steps_ = steps();
  }
  return snapshot_;
}

}  // namespace squall
