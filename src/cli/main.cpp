#include "base/errors.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "commands/libraries.hpp"
#include "device/gpus.hpp"
#include "parallel/communicator.hpp"

namespace squall::cli {
namespace {

// Returns a message if a command that only chooses among subcommands was given another word.
std::optional<std::string> unknown_command(const CLI::App& app) {
  const std::vector<std::string> words = app.remaining();
  const auto is_positional = [](const CLI::Option* option) { return option->get_positional(); };
  if (words.empty() || words.front().starts_with('-') || !app.get_options(is_positional).empty())
    return std::nullopt;
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) {
    if (!command->get_group().empty()) names.push_back(command->get_name());
  }
  if (names.empty()) return std::nullopt;
  return fmt::format("unknown command '{}'; the commands are {}{}", excerpt(words.front()),
                     listed(names), suggestion(words.front(), names));
}

std::string explain(const CLI::App& app, const CLI::ParseError& error) {
  std::string command = "squall";
  for (const CLI::App* at = &app;; command += ' ' + at->get_name()) {
    if (const std::optional<std::string> problem = unknown_command(*at)) return *problem;
    if (at->get_subcommands().empty())
      return fmt::format("{}; see {} --help", error.what(), command);
    at = at->get_subcommands().front();
  }
}

ExitCode parse_and_run(int argc, char** argv) {
  CLI::App app("Squall: compressible flow by flux reconstruction, on GPUs or CPUs", "squall");
  app.set_version_flag("-V,--version", describe_versions,
                       "Print the version, and those of the libraries");
  app.footer("Example:\n  squall run mesh.msh case.ini\n\nEach command has its own --help.");
  app.require_subcommand(0, 1);
  ExitCode code = ExitCode::done;
  add_run_and_restart(app, code, argv[0]);
  add_check(app, code);
  add_stats(app, code);
  add_scale(app, code);
  add_sweep(app, code);
  add_export(app, code);
  add_plot(app, code);
  add_sample(app, code);
  add_import(app, code);
  add_partition(app, code);
  add_devices(app, code);
  try {
    app.parse(arguments_to_parse(argc, argv));
    if (app.get_subcommands().empty()) throw CLI::RequiredError("A command");
  } catch (const CLI::Success& request) {
    app.exit(request);
  } catch (const CLI::ParseError& error) {
    const MpiSession mpi;  // MPI is started so that only one rank complains.
    if (Communicator::world().is_root()) log::error(explain(app, error));
    return ExitCode::bad_input;
  }
  return code;
}

}  // namespace

}  // namespace squall::cli

int main(int argc, char** argv) {
  try {
    if (squall::serve_as_compiler(argc, argv)) return 0;
    return static_cast<int>(squall::cli::parse_and_run(argc, argv));
  } catch (const std::exception& error) {
    squall::log::error(error.what());
    return static_cast<int>(squall::ExitCode::environment);
  }
}
