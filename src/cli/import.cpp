#include "cli/commands.hpp"
#include "commands/mesh_commands.hpp"

namespace squall::cli {

void add_import(CLI::App& app, ExitCode& code) {
  CLI::App& command = add_command(app, "import", "Convert a Gmsh mesh to PyFR's format",
                                  "squall import mesh.msh mesh.pyfrm");
  const auto options = std::make_shared<ImportOptions>();
  add_file(command, "inmesh", options->gmsh, ".msh file, or - for standard input");
  add_file(command, "outmesh", options->pyfrm, ".pyfrm file to write");
  command.add_option("-t,--type", "The kind of the input")->check(CLI::IsMember({"gmsh"}));
  command
      .add_option("-l,--lintol", options->straightness,
                  "How far from straight an element may be and yet be made straight")
      ->check(CLI::Range(0.0, 1.0))
      ->capture_default_str();
  command.add_flag("--periodic", options->joins_named_curves,
                   "Join the curves that $Periodic pairs, even if they are in groups");
  add_overwrite_option(command, options->overwrite);
  command.callback([options, &code] { code = import_mesh(*options); });
}

}  // namespace squall::cli
