#include "api/case_parts.hpp"

#include "base/log.hpp"
#include "plugins/plugins.hpp"
#include "settings/unused_settings.hpp"

namespace squall {
namespace {

Communicator lasting_communicator(std::optional<int> handle) {
  log::keep_output_for_results();  // Standard output is the calling program's.
  start_lasting_mpi();
  return handle ? Communicator::from_fortran(*handle) : Communicator::world();
}

}  // namespace

Case::Parts::Parts(const CaseFiles& files, Backend backend, std::optional<int> communicator)
    : preparation(backend, [&] { return load_config(files); }),
      world(lasting_communicator(communicator)),
      outputs(output_rules(files)) {
  if (!world.is_root()) log::mute();
  job = preparation.make_job(world);
  simulation = load_case(*job, preparation.config(), files, since_launch);
  observers = make_plugins(preparation.config(), *simulation, outputs);
  report_unused_settings(preparation.config(), world);
  mesh = mesh_request(files, preparation.config(), simulation->settings().order);
  mesh.path = absolute(mesh.path);
  instruments.emplace(*simulation);
  simulation->start();
  loop = std::make_unique<TimeLoop>(*simulation, observers, outputs);
  finish();
}

void Case::Parts::in_own_folder(const std::function<void()>& work) const {
  if (observers.empty() || has_ended_plugins) return work();
  const FolderVisit visit(folder);
  world.collective_try([&] {
    if (visit.failure())
      throw bad_environment("the case writes its files in {}: {}", folder.string(),
                            visit.failure().message());
  });
  work();
}

void Case::Parts::finish() {
  loop->finish();
  if (simulation->at_end()) outputs.close();
}

HostSolution Case::Parts::make_solution() const {
  return {job->device(), simulation->discretisation(), simulation->settings().precision};
}

void Case::Parts::resume(const HostSolution& solution, RunState state,
                         const Simulation::SharedTuning& tuning, bool keeps_plugins) {
  if (keeps_plugins) {
    state.integrator.listeners = simulation->integrator().listeners;
  } else {
    simulation->stop_listeners();
  }
  simulation->resume(solution, state, tuning);
  in_own_folder([&] { keeps_plugins ? finish() : end_plugins(); });
}

void Case::Parts::resume_changed(const HostSolution& solution) {
  const TimeSettings& time = simulation->settings().time;
  RunState state = simulation->state();
  const IntegratorState old = state.integrator;
  state.entropies.reset();
  state.local_dt.reset();
  state.integrator = {old.time, time.end, old.step_count, old.rejections};
  state.integrator.first_step = old.step_count;
  // A small change must not have to shrink by as large a factor as the first transient did.
  state.integrator.max_residual = old.max_residual;
  state.integrator.size_at_peak = old.size_at_peak;
  state.integrator.newton = {.linear_iterations = old.newton.linear_iterations,
                             .evaluations = old.newton.evaluations};
  if (time.controller == ControllerKind::pi) state.integrator.next_dt = old.next_dt;
  resume(solution, state, simulation->tuning(), !simulation->at_end() || old.time == time.end);
}

void Case::Parts::end_plugins() {
  if (std::exchange(has_ended_plugins, true)) return;
  const auto writes = [](const auto& observer) { return !observer.name.starts_with("nancheck"); };
  if (std::ranges::any_of(observers, writes))
    log::warning("the plugins' files are complete, and the case goes on without its plugins");
  loop = std::make_unique<TimeLoop>(*simulation, no_observers, no_outputs);
  outputs.close();
}

}  // namespace squall
