#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "api/libraries.hpp"
#include "base/errors.hpp"
#include "base/log.hpp"
#include "cli/commands.hpp"
#include "parallel/communicator.hpp"

namespace squall::cli {
namespace {

ExitCode parse_and_run(int argc, char** argv) {
  CLI::App app("Squall: 2D compressible flow by flux reconstruction, on GPUs or CPUs", "squall");
  app.set_version_flag("-V,--version", describe_versions,
                       "Print the version, and those of the libraries");
  app.footer("Example:\n  squall run mesh.msh case.ini\n\nEach command has its own --help.");
  app.require_subcommand(0, 1);
  ExitCode code = ExitCode::done;
  add_run_and_restart(app, code, argv[0]);
  add_check(app, code);
  add_stats(app, code);
  add_scale(app, code);
  add_export(app, code);
  add_plot(app, code);
  add_import(app, code);
  add_partition(app, code);
  add_devices(app, code);
  try {
    app.parse(arguments_to_parse(argc, argv));
    if (app.get_subcommands().empty()) throw CLI::RequiredError("A command");
  } catch (const CLI::Success& request) {
    app.exit(request);
  } catch (const CLI::ParseError& error) {
    const MpiSession mpi;  // so that only one rank complains
    std::string command = "squall";
    for (const CLI::App* at = &app; !at->get_subcommands().empty();) {
      at = at->get_subcommands().front();
      command += ' ' + at->get_name();
    }
    if (Communicator::world().is_root())
      log::error(fmt::format("{}; see {} --help", error.what(), command));
    return ExitCode::bad_input;
  }
  return code;
}

}  // namespace

}  // namespace squall::cli

int main(int argc, char** argv) {
  try {
    return static_cast<int>(squall::cli::parse_and_run(argc, argv));
  } catch (const std::exception& error) {
    squall::log::error(error.what());
    return static_cast<int>(squall::ExitCode::environment);
  }
}
