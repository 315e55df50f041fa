// squall run and squall restart
#include <fmt/ranges.h>

#include "api/advice.hpp"
#include "api/command.hpp"
#include "api/load_case.hpp"
#include "api/report.hpp"
#include "base/child_process.hpp"
#include "base/log.hpp"
#include "base/pending_file.hpp"
#include "base/stop_signals.hpp"
#include "base/text.hpp"
#include "plugins/checkpoint.hpp"
#include "plugins/plugins.hpp"
#include "solver/unused_settings.hpp"

namespace squall {
namespace {

std::string resuming_command(const RunOptions& options, const Job& job,
                             const std::filesystem::path& checkpoint) {
  std::vector<std::string> words;
  if (job.world().size() > 1) {
    const bool by_slurm =
        environment_variable("SLURM_STEP_ID") && !environment_variable("OMPI_COMM_WORLD_RANK");
    words = {by_slurm ? "srun" : "mpiexec", "-n", std::to_string(job.world().size())};
  }
  words.insert(words.end(), {options.program, "restart", "-b", job.on_gpus() ? "cuda" : "cpu"});
  if (options.partitioning) words.insert(words.end(), {"-P", *options.partitioning});
  if (options.wall_limit)
    words.insert(words.end(), {"--wall-limit", fmt::to_string(*options.wall_limit)});
  for (const std::filesystem::path& path : {options.mesh, checkpoint, options.config}) {
    if (!path.empty())
      words.push_back((path.string().starts_with('-') ? "." / path : path).string());
  }
  return join_words(words);
}

ExitCode run_case(const RunOptions& options, const Job& job, Simulation& simulation,
                  const Observers& observers) {
  TimeLoop loop(simulation, observers);
  loop.advance_to(std::numeric_limits<double>::infinity(), [&] {
    return StopSignals::received() != 0 ||
           (options.wall_limit &&
            simulation.timings().since_launch.seconds() >= *options.wall_limit);
  });
  loop.finish();
  if (simulation.at_end() && (has_writer(observers) || simulation.is_at_restart()))
    return ExitCode::done;

  const std::filesystem::path checkpoint = write_checkpoint(simulation, observers);
  if (simulation.at_end()) {
    log::info(
        fmt::format("The case has no writer, so its last state is in {}.", checkpoint.string()));
    return ExitCode::done;
  }
  job.world().together([&] {
    if (job.world().is_root() && !options.checkpoint_name_to.empty())
      write_lines(options.checkpoint_name_to, checkpoint);
  });
  log::info(fmt::format("Stopped at t = {:.9g}, with a checkpoint. To go on:\n  {}",
                        simulation.time(), resuming_command(options, job, checkpoint)));
  return ExitCode::checkpointed;
}

}  // namespace

ExitCode run(const RunOptions& options) {
  const Stopwatch since_launch;
  const StopSignals signals;
  return run_on_devices(
      options.backend, [&] { return load_config(options); },
      [&](const Job& job, Config& config) {
        const std::unique_ptr<Simulation> simulation =
            load_case(job, config, options, since_launch);
        Observers observers = make_plugins(config, *simulation);
        observers.push_back({"", make_progress(options.progress_bar)});
        report_unused_settings(config);
        simulation->start();
        print_banner(*simulation);
        advise_on_step(*simulation);
        advise_on_ranks(*simulation);
        try {
          const ExitCode code = run_case(options, job, *simulation, observers);
          print_summary(*simulation);
          return code;
        } catch (const SharedError&) {
          print_summary(*simulation);
          throw;
        }
      });
}

}  // namespace squall
