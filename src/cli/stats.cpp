#include "cli/commands.hpp"
#include "commands/view_commands.hpp"

namespace squall::cli {

void add_stats(CLI::App& app, ExitCode& code) {
  CLI::App& command =
      add_command(app, "stats", "Tabulate the time and the rate between solution files",
                  "squall stats flow-*.pyfrs");
  const auto files = std::make_shared<std::vector<std::string>>();
  const auto format = std::make_shared<ReportFormat>();
  command.add_option("files", *files, ".pyfrs files, Squall's or PyFR's")
      ->required()
      ->type_name("FILE");
  add_format_options(command, *format);
  command.callback([=, &code] { code = report_timings({files->begin(), files->end()}, *format); });
}

}  // namespace squall::cli
