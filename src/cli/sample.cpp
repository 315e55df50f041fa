#include "cli/commands.hpp"

namespace squall::cli {
namespace {

void add_inputs(CLI::App& command, ViewFiles& files, SampleOptions& options) {
  add_file(command, "MESH", files.mesh, ".msh or .pyfrm file");
  add_file(command, "SOLN", files.solutions.emplace_back(), ".pyfrs file");
  add_force_option(command, files.force);
  command.add_option("-p,--pts,--points", options.points, "A file with a point on each line")
      ->type_name("FILE");
}

void add_own_spelling(CLI::App& app, ExitCode& code) {
  CLI::App& command =
      add_command(app, "sample", "Print a solution at points, as CSV",
                  "squall sample mesh.msh flow-2.00.pyfrs --line 0,0,1,0 -f p -f mach");
  const auto files = std::make_shared<ViewFiles>();
  const auto options = std::make_shared<SampleOptions>();
  add_inputs(command, *files, *options);
  CLI::Option* const line =
      command.add_option("--line", options->line, "The ends of a line of points")
          ->delimiter(',')
          ->expected(4, 6)
          ->excludes("-p")
          ->check(CLI::Range(-1e300, 1e300))
          ->option_text("X Y [Z] X Y [Z]");
  command.add_option("-n,--count", options->line_points, "The number of points on the line")
      ->check(CLI::Range(2, 10'000'000))
      ->needs(line)
      ->capture_default_str();
  command
      .add_option("-f,--field", options->fields,
                  "A name or an expression; by default the primitive variables")
      ->allow_extra_args(false);
  command.callback([=, &code] {
    if (options->points.empty() && options->line.empty())
      throw CLI::RequiredError("--points or --line");
    code = sample(*files, *options);
  });
}

void add_pyfrs_spelling(CLI::App& app, ExitCode& code) {
  const std::string example = "squall sampler sample mesh.pyfrm flow-2.00.pyfrs -p points.csv";
  CLI::App& sampler =
      *add_command(app, "sampler", "PyFR's spelling of sample", example).require_subcommand(1);
  CLI::App& command = add_command(sampler, "sample", "Print a solution at points", example);
  const auto files = std::make_shared<ViewFiles>();
  const auto options =
      std::make_shared<SampleOptions>(SampleOptions{.is_conserved = true, .separator = "\t"});
  add_inputs(command, *files, *options);
  command.add_option("-n,--name", options->point_set, "A set of points in the .pyfrm file")
      ->excludes("-p");
  command.add_option("--skip", options->skipped_lines, "Pass over this many lines of the file")
      ->check(CLI::NonNegativeNumber)
      ->needs("-p");
  command
      .add_option_function<std::string>(
          "-f,--format",
          [options](const std::string& name) { options->is_conserved = name == "conservative"; },
          "The variables; by default conservative")
      ->check(CLI::IsMember({"conservative", "primitive"}));
  command.add_option("-s,--sep", options->separator, "The text between columns; by default a tab");
  command.callback([=, &code] {
    if (options->points.empty() && options->point_set.empty())
      throw CLI::RequiredError("--pts or --name");
    code = sample(*files, *options);
  });
}

}  // namespace

void add_sample(CLI::App& app, ExitCode& code) {
  add_own_spelling(app, code);
  add_pyfrs_spelling(app, code);
}

}  // namespace squall::cli
