#include "base/text.hpp"
#include "cli/commands.hpp"
#include "commands/view_commands.hpp"

namespace squall::cli {
namespace {

// Any narrower, and its ticks could not be told apart.
bool is_interval(double low, double high) {
  return high - low > 1e-9 * std::max({std::abs(low), std::abs(high), 1e-90}) && high - low < 1e90;
}

Slice parse_slice(const std::string& text) {
  const std::vector<std::string> words = split(text, '=');
  const auto axis = std::ranges::find(axis_names, trim(words.front()));
  const std::optional<double> at = parse_number<double>(trim(words.back()));
  if (words.size() != 2 || axis == axis_names.end() || !at || !std::isfinite(*at))
    throw CLI::ValidationError(
        "--slice", fmt::format("expected a plane such as z=0.5, not '{}'", excerpt(text)));
  return {static_cast<int>(axis - axis_names.begin()), *at};
}

}  // namespace

void add_plot(CLI::App& app, ExitCode& code) {
  CLI::App& command = add_command(
      app, "plot", "Draw a field of a solution",
      "squall plot mesh.msh flow-2.00.pyfrs mach.png -f mach --window -0.5 1.5 -0.6 0.6");
  const auto force = std::make_shared<bool>();
  const auto options = std::make_shared<PictureOptions>();
  const auto names = std::make_shared<std::vector<std::string>>();
  command
      .add_option("files", *names, "MESH SOLN... OUT.png; several solutions make numbered frames")
      ->type_name("FILE");
  add_force_option(command, *force);
  command.add_option(
      "-f,--field", options->field,
      "A name such as density (the default), mach, vorticity or cp, or an expression");
  command
      .add_option_function<std::string>(
          "--slice", [options](const std::string& text) { options->slice = parse_slice(text); },
          "The plane to draw in three dimensions; by default half-way along z")
      ->type_name("AXIS=VALUE");
  add_numbers(command, "--window", {"XMIN", "XMAX", "YMIN", "YMAX"}, "By default the whole mesh",
              [options](const std::vector<double>& ends) {
                if (!is_interval(ends[0], ends[1]) || !is_interval(ends[2], ends[3]))
                  throw CLI::ValidationError("--window",
                                             "expected XMIN XMAX YMIN YMAX, each pair ascending");
                options->window = {{ends[0], ends[2]}, {ends[1], ends[3]}};
              });
  add_numbers(command, "--range", {"LOW", "HIGH"},
              "Of the colours; by default that of the values in view",
              [options](const std::vector<double>& ends) {
                if (!is_interval(ends[0], ends[1]))
                  throw CLI::ValidationError("--range", "LOW must be below HIGH");
                options->range = {ends[0], ends[1]};
              });
  command.add_option("--size", options->size, "Pixels along the window's longer side")
      ->check(CLI::Range(100, 8000))
      ->capture_default_str();
  command.add_flag("--mesh", options->shows_mesh, "Draw the elements' edges");
  command.add_flag("--partitions", options->shows_partitions,
                   "Draw the borders between the run's ranks");
  command.callback([=, &code] { code = plot(view_files("plot", *names, *force), *options); });
}

}  // namespace squall::cli
