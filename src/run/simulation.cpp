#include "run/simulation.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "device/profile_range.hpp"
#include "os/memory_limit.hpp"
#include "settings/quadrature_settings.hpp"

namespace squall {
namespace {

// The intervals between checks for a blow-up and between copies to the host are in evaluations. A
// check or a copy takes about as long as ten to thirty evaluations.
constexpr Index check_interval = 2'000;
constexpr Index copy_interval = 20'000;

}  // namespace

Simulation::Simulation(const Job& job, Config& config, Settings settings, DistributedMesh mesh,
                       std::optional<Restart> restart, Stopwatch since_launch)
    : job_(job),
      config_(config),
      settings_(std::move(settings)),
      mesh_(std::move(mesh)),
      restart_(std::move(restart)),
      first_{{settings_.time.start, settings_.time.end}},
      integrator_(first_.integrator),
      timings_{since_launch} {
  std::optional<PerShape<PatchFormat>> formats;
  job.world().collective_try([&] {
    complete_settings(config, mesh_.part.dimensions(), settings_);
    tuning_ = std::make_shared<Tuning>(read_tuning(config, mesh_.part, settings_));
    conditions_ = tuning_->conditions;
    discretisation_ = std::make_unique<Discretisation>(
        mesh_.part, read_element_settings(config, settings_.order, settings_.anti_aliasing,
                                          mesh_.part.mesh_counts()));
    fill_first_solution();
    formats = fused_formats(job.device(), *discretisation_, settings_.physics, settings_.precision);
  });
  choose_kernels(formats);
  stable_dt_ = estimate_stable_dt(job.world(), *discretisation_, settings_, *host_solution_,
                                  conditions_, restart_ ? restart_->time() : time());
  job.world().collective_try([&] {
    solution_ = std::make_unique<DeviceSolution>(
        make_spatial_operator(job, *discretisation_, settings_.physics, conditions_,
                              settings_.time.start, path_options(settings_, formats)));
    stepper_ = std::make_unique<Stepper>(job, *discretisation_, settings_, *solution_);
  });
  job.world().collective_try([&] {
    const ControllerContext context{job,        *discretisation_, settings_, conditions_,
                                    *solution_, *stepper_,        gauges_};
    controller_ = make_controller(context);
    watch_ = std::make_unique<BlowUpWatch>(context, *controller_, stable_dt_);
    instabilities_.emplace(context, stable_dt_.dt);
    if (restart_)
      first_ = restart_->state(config, settings_, *discretisation_, flow().mass_flow_bcs());
  });
  integrator_ = first_.integrator;
}

void Simulation::start() {
  job_.world().collective_try([&] { job_.device().load_kernels(); });
  require_fit();
  host_solution_->write(solution_->field.values.writable());
  stepper_->start(first_);
  if (settings_.physics.entropy_filter) host_solution_->read(flow().solution());
  copied_step_count_ = step_count();
  begin();
}

void Simulation::rewind(const HostSolution& first) {
  require_finite();
  resume(first, first_, tuning_);
}

void Simulation::resume(const HostSolution& solution, const RunState& state,
                        const SharedTuning& tuning) {
  synchronize();
  failure_.reset();
  integrator_ = state.integrator;
  take_tuning(tuning);
  solution.write(solution_->field.values.writable());
  stepper_->start(state);
  watch_->note_copy(state);
  copy_to_host();
  begin();
}

bool Simulation::set_constant(const std::string& name, double value) {
  require_finite();
  const SharedTuning before = tuning_;
  try {
    job_.world().collective_try([&] {
      if (!tunable_constants_.contains(name)) require_tunable(config_, name, settings_);
      tunable_constants_.insert(name);
      const Section constants = config_.section("constants");
      if (!std::isfinite(value))
        throw constants.error(name, fmt::format("must be finite, not {}", value));
      constants.set(name, format_real(value));
      take_tuning(std::make_shared<Tuning>(read_tuning(config_, mesh_.part, settings_)));
    });
  } catch (const SharedError&) {
    take_tuning(before);
    republish();
    throw;
  }
  watch_->note_change({step_count(), [this, before] { take_tuning(before); },
                       [this, after = tuning_] { take_tuning(after); }});
  republish();
  return parse_number<double>(before->constants.at(name)) != value;
}

// The ghost states are among the traces.
void Simulation::republish() {
  solution_->spatial->publish(solution_->field, {nullptr, time()}, FilterPass::defer);
}

void Simulation::take_tuning(const SharedTuning& tuning) {
  solution_->spatial->retune(tuning->conditions, tuning->source, time());
  for (const auto& [name, text] : tuning->constants) config_.section("constants").set(name, text);
  tuning_ = tuning;
}

void Simulation::begin() {
  watch_->note_copy(state());  // The controller may find the solution broken already.
  instabilities_->begin(integrator_);
  or_fail([&] { controller_->begin(integrator_); });
  watch_->note_copy(state());
}

void Simulation::fill_first_solution() {
  const Section section = config_.section("soln-ics");
  host_solution_ =
      std::make_shared<HostSolution>(job_.device(), *discretisation_, settings_.precision);
  if (restart_) {
    section.mark_used(section.keys());
    return restart_->fill(*host_solution_, *discretisation_);
  }
  const FlowExpressions flow(section, settings_.dimensions);
  for (const Shape shape : discretisation_->shapes()) {
    const PointFamily family = discretisation_->reference(shape).quadrature_family;
    host_solution_->fill(shape, flow, read_rule(section, shape, family), settings_.physics.gamma,
                         time());
  }
}

// The two paths round differently, so the ranks all take the same one.
void Simulation::choose_kernels(std::optional<PerShape<PatchFormat>>& formats) {
  const bool all_able = !job_.world().any(!formats);
  if (settings_.kernels == KernelChoice::fused && !all_able) {
    throw SharedError(config_.section("backend").error(
        "kernels", "there is no fused kernel for this case on this device; use auto or matrix"));
  }
  if (settings_.kernels == KernelChoice::matrix || !all_able) formats.reset();
  kernels_ = formats ? KernelChoice::fused : KernelChoice::matrix;
}

void Simulation::require_fit() const {
  const Device& device = job_.device();
  const std::size_t all_bytes = job_.world().sum(device.requested_bytes());
  const auto gibibytes = [](std::size_t bytes) { return static_cast<double>(bytes) / (1 << 30); };
  job_.world().collective_try([&] {
    if (host_bytes() > 0 && host_bytes() > memory_limit()) {
      throw bad_environment(
          "controller = steady needs {:.3g} GiB of the host's memory on rank 0, where {:.3g} GiB "
          "is allowed. Give it more (Slurm's --mem), or use controller = local-cfl.",
          gibibytes(host_bytes()), gibibytes(memory_limit()));
    }
    if (device.fits()) return;
    const double total = gibibytes(all_bytes);
    const double each = gibibytes(device.capacity());
    constexpr double imbalance = 1.03;  // The margin also covers the halos that more ranks bring.
    const double enough =
        std::max(std::ceil(imbalance * total / each),
                 static_cast<double>(distinct_gpus(job_.placements()).size() + 1));
    const std::string remedy = device.is_asynchronous()
                                   ? fmt::format("on {} such GPUs or more", enough)
                                   : "with more memory (Slurm's --mem) or on more nodes";
    const char* const leaner =
        settings_.time.is_implicit() ? "with controller = local-cfl" : "in single precision";
    throw bad_environment(
        "the case needs {:.3g} GiB of memory, of which {:.3g} GiB on rank {} ({}), where {:.3g} "
        "GiB is free. Run it {}, or with a lower order or {}.",
        total, gibibytes(device.requested_bytes()), job_.world().rank(),
        job_.placements()[job_.world().rank()].host, each, remedy, leaner);
  });
}

void Simulation::advance(double target, Index max_steps) {
  const Index stages = std::ssize(settings_.time.scheme);
  if ((step_count() - watch_->finite_step_count()) * stages >= check_interval) require_finite();
  if ((step_count() - copied_step_count_) * stages >= copy_interval) copy_to_host();
  if (instabilities_->steps_left(integrator_) == 0) require_stable();
  max_steps = std::min(max_steps, instabilities_->steps_left(integrator_));
  for (const MassFlowBc& bc : flow().mass_flow_bcs())
    max_steps = std::min(max_steps, bc.max_evaluations() / stages);

  const ProfileRange range("steps");
  if (!stepping_) stepping_.emplace();
  watch_->note_target(target);
  or_fail([&] { controller_->advance(integrator_, target, max_steps); });
  for (const MassFlowBc& bc : flow().mass_flow_bcs()) bc.require_reachable();
  if (!job_.device().is_asynchronous()) synchronize();
}

void Simulation::listen(std::function<void(const Attempt&)> listener) {
  integrator_.listeners.push_back(std::move(listener));
}

void Simulation::listen(int boundary, MassFlowBc::Listener listener) {
  for (MassFlowBc& bc : solution_->spatial->mass_flow_bcs()) {
    if (bc.boundary() == boundary) return bc.listen(std::move(listener));
  }
}

void Simulation::stop_listeners() {
  integrator_.listeners.clear();
  for (MassFlowBc& bc : solution_->spatial->mass_flow_bcs()) bc.listen({});
}

StepTask* Simulation::attach(Index interval, StepTask::Work work, StepTask::Listener listener) {
  if (settings_.time.is_implicit()) return nullptr;
  StepTask* const task = stepper_->attach(interval, std::move(work));
  if (task == nullptr) return nullptr;
  listen([this, task, listener = std::move(listener)](const Attempt& attempt) {
    if (task->follows(attempt, step_count())) listener(step_count() + 1, attempt.end_time);
  });
  return task;
}

void Simulation::synchronize() {
  const ProfileRange range("wait for device");
  job_.device().synchronize(Queue::main);
  synchronized_seconds_ = stepping_seconds();
  stepping_.reset();
}

void Simulation::require_finite() {
  synchronize();
  if (failure_) throw SharedError(*failure_);
  if (!watch_->is_finite(step_count())) fail("");
}

void Simulation::require_sound() {
  at_end() ? require_stable() : require_finite();
}

void Simulation::require_converged() const {
  const CflSettings& cfl = settings_.time.cfl;
  if (!at_end() || !cfl.tests_convergence() || integrator_.steadiness != Steadiness::unsteady)
    return;
  std::string symptom = fmt::format("its residual has fallen by a factor of {:.3g}",
                                    integrator_.residual_drop.value_or(1));
  if (cfl.residual_drop > integrator_.residual_drop) {
    symptom += fmt::format(", short of residual-drop = {:g}", *cfl.residual_drop);
  } else if (cfl.residual_drop) {
    symptom += ", but only because the solution has grown";
  }
  if (cfl.force_tolerance)
    symptom +=
        fmt::format(", and its forces have not settled to force-tol = {:g}", *cfl.force_tolerance);
  throw SharedError(
      {ExitCode::not_converged,
       fmt::format("the flow is not steady at tend = {:.9g}: {}. Restart from the last file with a "
                   "later tend, or set residual-drop = none{} for a fixed number of steps.{}",
                   time(), symptom, cfl.force_tolerance ? " and no force-tol" : "",
                   settings_.physics.entropy_filter
                       ? " The entropy filter keeps the residual from falling at a shock."
                       : "")});
}

void Simulation::require_stable() {
  const ProfileRange range("measure stability");
  require_finite();
  or_fail([&] { instabilities_->look(integrator_); });
}

void Simulation::or_fail(const std::function<void()>& work) {
  try {
    work();
  } catch (const Breakdown& sign) {
    fail(sign.what());
  }
}

void Simulation::fail(const std::string& sign) {
  synchronize();
  std::string advice;
  for (const MassFlowBc& bc : flow().mass_flow_bcs()) advice += bc.blow_up_advice();
  const Error cause = watch_->explain(integrator_, *host_solution_, sign);
  throw SharedError(failure_.emplace(cause.code(), cause.what() + advice));
}

std::shared_ptr<const HostSolution> Simulation::host_solution() {
  if (copied_step_count_ != step_count()) copy_to_host();
  return host_solution_;
}

void Simulation::copy_to_host() {
  const ProfileRange range("copy solution");
  require_finite();
  job_.world().collective_try([&] {
    if (host_solution_.use_count() == 1) return;
    host_solution_ =
        std::make_shared<HostSolution>(job_.device(), *discretisation_, settings_.precision);
  });
  host_solution_->read(flow().solution());
  copied_step_count_ = step_count();
  watch_->note_copy(state());
}

}  // namespace squall
