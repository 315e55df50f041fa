#include "cli/commands.hpp"

namespace squall::cli {

void add_run(CLI::App& app, ExitCode& code) {
  CLI::App& command = *app.add_subcommand("run", "Run a case from tstart to tend");
  command.footer("Example:\n  mpiexec -n 2 squall run mesh.msh case.ini");

  const auto options = std::make_shared<RunOptions>();
  command.add_option("mesh", options->mesh, "Gmsh mesh")->required()->type_name("FILE");
  command.add_option("config", options->config, "PyFR .ini file")->required()->type_name("FILE");
  add_backend_option(command, options->backend);
  for (CLI::App* place : {&app, &command}) {  // PyFR takes it before the command
    place->add_flag("-p,--progress", options->progress_bar, "Draw the progress bar in any case");
  }
  command.callback([options, &code] { code = run(*options); });
}

}  // namespace squall::cli
