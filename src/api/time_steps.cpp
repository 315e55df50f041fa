#include "api/advice.hpp"
#include "api/command.hpp"
#include "api/load_case.hpp"
#include "api/scale.hpp"
#include "base/log.hpp"
#include "parallel/threads.hpp"
#include "post/scaling_study.hpp"
#include "solver/pace.hpp"
#include "solver/statistics.hpp"

namespace squall {
namespace {

// Returns the evaluations. Past tend the flow might not be sound, so there it begins again.
Index step_for(Simulation& simulation, const Snapshot& first, Pace& pace, double seconds) {
  const Stopwatch stopwatch;
  Index evaluations = 0;
  do {
    if (simulation.at_end()) simulation.rewind(first);
    evaluations -= simulation.evaluations();
    simulation.advance(simulation.course().end, pace.steps());
    simulation.settle();
    pace.pause(simulation.job().world());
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
        if (!job.on_gpus()) prefer_threads(1);  // or a lone rank would take every core
        const std::unique_ptr<Simulation> simulation = load_case(job, config, options, {});
        if (simulation->at_end())
          throw SharedError(
              config.section("solver-time-integrator").error("tend", "leaves no steps to time"));
        simulation->start();
        advise_on_step(*simulation);
        const std::shared_ptr<const Snapshot> first = simulation->snapshot();
        Pace pace = pace_for(*simulation);
        step_for(*simulation, *first, pace, options.seconds / 4);

        const Performance warm = measure_performance(*simulation);
        const Index evaluations = step_for(*simulation, *first, pace, options.seconds);
        const Performance done = measure_performance(*simulation);
        const double seconds = done.stepping - warm.stepping;
        log::info(format_timing(
            {job.world().size(), static_cast<int>(distinct_gpus(job.seats()).size()),
             is_crowded(job.seats()), evaluations / std::ssize(simulation->settings().time.scheme),
             seconds, done.halo_mean - warm.halo_mean,
             gdof_per_second(*simulation, evaluations, seconds)}));
        return ExitCode::done;
      });
}

}  // namespace squall
