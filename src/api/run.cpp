// squall run
#include "api/command.hpp"
#include "api/report.hpp"
#include "base/log.hpp"
#include "io/gmsh.hpp"
#include "plugins/plugins.hpp"

namespace squall {

ExitCode run(const RunOptions& options) {
  const Stopwatch since_launch;
  return run_command(options.backend, options.config, [&](const Job& job, Config& config) {
    Settings settings;
    job.world().together([&] {
      settings = read_settings(config);
      check_plugin_sections(config);
    });
    DistributedMesh mesh = distribute_mesh(
        job.world(), [&] { return read_gmsh(options.mesh, boundaries_with_conditions(config)); },
        element_costs(settings.order));
    Simulation simulation(job, config, std::move(settings), std::move(mesh), since_launch);
    Observers observers = make_plugins(config, simulation);

    pass_over_foreign_settings(config);
    for (const std::string& line : config.unused()) log::warning(line);
    print_banner(simulation);

    observers.push_back({"", make_progress(simulation, options.progress_bar)});
    try {
      run_to_end(simulation, observers);
    } catch (const SharedError&) {
      print_summary(simulation);
      throw;
    }
    print_summary(simulation);
  });
}

}  // namespace squall
