#include "api/advice.hpp"
#include "api/command.hpp"
#include "api/load_case.hpp"
#include "base/log.hpp"
#include "commands/scale.hpp"
#include "parallel/threads.hpp"
#include "run/poll_interval.hpp"
#include "run/statistics.hpp"
#include "studies/scaling_study.hpp"

namespace squall {
namespace {

// Returns the number of evaluations. The flow might not be sound past tend, so it is rewound there.
Index step_for(Simulation& simulation, const HostSolution& first, PollInterval& poll_interval,
               double seconds) {
  const Stopwatch stopwatch;
  Index evaluations = 0;
  do {
    if (simulation.at_end()) simulation.rewind(first);
    evaluations -= simulation.evaluations();
    simulation.advance(simulation.integrator().end, poll_interval.steps());
    simulation.synchronize();
    poll_interval.pause(simulation.job().world());
    evaluations += simulation.evaluations();
  } while (!simulation.job().world().any(stopwatch.seconds() >= seconds));
  simulation.require_finite();
  return evaluations;
}

}  // namespace

ExitCode time_steps(const TimingOptions& options) {
  return run_on_devices(
      options.backend, [&] { return load_config(options); },
      [&](const Job& job, Config& config) {
        if (!job.on_gpus()) prefer_threads(1);  // A lone rank would otherwise take every core.
        const std::unique_ptr<Simulation> simulation = load_case(job, config, options, {});
        if (simulation->at_end())
          throw SharedError(
              config.section("solver-time-integrator").error("tend", "leaves no steps to time"));
        if (simulation->settings().time.is_implicit()) {
          throw SharedError(config.section("solver-time-integrator")
                                .error("controller",
                                       "squall scale times explicit steps, which all cost the "
                                       "same; use controller = local-cfl"));
        }
        simulation->start();
        advise_on_dt(*simulation);
        const std::shared_ptr<const HostSolution> first = simulation->host_solution();
        PollInterval poll_interval = poll_interval_for(*simulation);
        step_for(*simulation, *first, poll_interval, options.seconds / 4);

        const Performance warm = measure_performance(*simulation);
        const Index evaluations = step_for(*simulation, *first, poll_interval, options.seconds);
        const Performance done = measure_performance(*simulation);
        const double seconds = done.stepping - warm.stepping;
        log::info(format_timing(
            {job.world().size(), static_cast<int>(distinct_gpus(job.placements()).size()),
             is_crowded(job.placements()),
             evaluations / std::ssize(simulation->settings().time.scheme), seconds,
             done.halo_mean - warm.halo_mean, gdof_per_second(*simulation, evaluations, seconds),
             scaling_model_for(*simulation).efficiency(job.world().size())}));
        return ExitCode::done;
      });
}

}  // namespace squall
