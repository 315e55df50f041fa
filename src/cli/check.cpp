#include "commands/check.hpp"

#include "cli/commands.hpp"
#include "partition/ranks.hpp"

namespace squall::cli {

void add_check(CLI::App& app, ExitCode& code) {
  CLI::App& command = add_command(app, "check", "Report on a mesh and a case, without stepping",
                                  "squall check mesh.msh case.ini --ranks 4");
  const auto options = std::make_shared<CheckOptions>();
  add_file(command, "mesh", options->mesh, ".msh or .pyfrm file");
  command.add_option("config", options->config, "PyFR .ini file")->type_name("FILE");
  command.add_option("--ranks", options->ranks, "Report on the parts for this many ranks")
      ->check(CLI::Range(1, max_parts));
  add_set_option(command, options->settings);
  add_partitioning_option(command, options->partitioning);
  add_format_options(command, options->format);
  command.callback([options, &code] { code = check_case(*options); });
}

}  // namespace squall::cli
