#include "cli/commands.hpp"

namespace squall::cli {

void add_devices(CLI::App& app, ExitCode& code) {
  CLI::App& command =
      add_command(app, "devices", "Show each rank's device, and test MPI between them",
                  "mpiexec -n 4 squall devices");

  struct Options {
    Backend backend = Backend::automatic;
    std::filesystem::path config;
    std::vector<std::string> settings;
  };
  const auto options = std::make_shared<Options>();
  command.add_option("config", options->config, "An .ini file, for its [backend-cuda] section")
      ->type_name("FILE");
  add_set_option(command, options->settings);
  add_backend_option(command, options->backend);
  command.callback([options, &code] {
    code = report_devices(options->backend, options->config, options->settings);
  });
}

}  // namespace squall::cli
