#include "base/text.hpp"
#include "cli/commands.hpp"
#include "commands/view_commands.hpp"

namespace squall::cli {
namespace {

// Adds PyFR's `--eopt order:N` and `--eopt divisor:N`, and the older -k and -d.
void add_division_options(CLI::App& command,
                          const std::function<void(int count, bool is_divisor)>& choose) {
  const auto has_chosen = std::make_shared<bool>();
  const auto parse = [=](const std::string& text) {
    const std::vector<std::string> pair = split(text, ':');
    const int count = parse_number<int>(pair.back()).value_or(0);
    if (pair.size() != 2 || (pair[0] != "order" && pair[0] != "divisor") || count < 1 ||
        count > max_divisions)
      throw CLI::ValidationError(
          fmt::format("expected order:N or divisor:N, with N from 1 to {}, not '{}'", max_divisions,
                      excerpt(text)));
    if (std::exchange(*has_chosen, true))
      throw CLI::ValidationError("give an order or a divisor, not both");
    choose(count, pair[0] == "divisor");
  };
  command.add_option_function<std::string>("--eopt", parse, "order:N or divisor:N")
      ->type_name("KEY:N");
  command
      .add_option_function<std::string>(
          "-k,--order", [=](const std::string& n) { parse("order:" + n); },
          "Of the cells; by default the solution's")
      ->type_name("N");
  command
      .add_option_function<std::string>(
          "-d,--divisor", [=](const std::string& n) { parse("divisor:" + n); },
          "Divide each edge into this many straight ones")
      ->type_name("N");
}

void add_volume_options(CLI::App& command, ExitCode& code) {
  struct Arguments {
    std::vector<std::string> names;
    std::string batch;
    bool force = false;
    GridOptions grid;
  };
  const auto given = std::make_shared<Arguments>();
  command
      .add_option("files", given->names,
                  "MESH SOLN... OUT, which is .vtu or .pvtu, or .pvd for a series")
      ->type_name("FILE");
  command
      .add_option(
          "-f,--field", given->grid.fields,
          "A name or an expression; by default density, velocity, pressure, mach and vorticity")
      ->allow_extra_args(false);
  command
      .add_option_function<std::string>(
          "-p,--precision",
          [given](const std::string& name) { given->grid.is_double = name == "double"; },
          "By default double for points, and for a field that single would blur")
      ->check(CLI::IsMember({"single", "double"}));
  add_division_options(command, [given](int count, bool is_divisor) {
    given->grid.order = count;
    given->grid.is_subdivided = is_divisor;
  });
  command
      .add_option("-b,--batchfile", given->batch,
                  "Lines of SOLN OUT, for which the arguments are - -")
      ->type_name("FILE");
  command.add_option("-t", "The kind of the output")->check(CLI::IsMember({"vtk"}));
  command.add_option("-P,--pname", "Taken for PyFR's sake; the output does not depend on it")
      ->type_name("NAME");
  add_force_option(command, given->force);
  command.callback([given, &command, &code] {
    if (!command.get_subcommands().empty()) return;
    code =
        export_volume(view_files("export", given->names, given->force), given->grid, given->batch);
  });
}

void add_boundary_options(CLI::App& command, ExitCode& code) {
  const auto files = std::make_shared<ViewFiles>();
  const auto options = std::make_shared<WallOptions>();
  const auto free_stream = std::make_shared<std::vector<double>>();
  add_view_files(command, *files, ".csv file to write, or .vtu in three dimensions");
  add_overwrite_option(command, files->overwrite);
  command.add_option("boundary", options->boundaries, "Their names; by default the walls");
  add_division_options(command, [options](int count, bool is_divisor) {
    options->divisions = count;
    options->is_subdivided = is_divisor;
  });
  // A fifth number needs commas, since the word after the fourth may name a boundary.
  add_numbers(command, "--free-stream", {"RHO", "U", "V", "P"},
              "For cp; by default the far field's. In three dimensions, RHO,U,V,W,P",
              [free_stream](const std::vector<double>& values) { *free_stream = values; })
      .take_all();
  command.callback([=, &code] { code = export_boundary(*files, *options, *free_stream); });
}

}  // namespace

void add_export(CLI::App& app, ExitCode& code) {
  CLI::App& command = add_command(app, "export", "Write VTK files, or a wall's pressure",
                                  "squall export mesh.msh flow-*.pyfrs flow.pvd");
  add_volume_options(command, code);
  add_volume_options(
      add_command(command, "volume", "Write VTK files (the default)",
                  "squall export volume mesh.msh flow-2.00.pyfrs flow.vtu --eopt divisor:4"),
      code);
  add_boundary_options(add_command(command, "boundary", "Write the flow on walls",
                                   "squall export boundary mesh.msh flow-2.00.pyfrs wall.csv wall"),
                       code);
  command.require_subcommand(0, 1);
  // What stands before the kind goes to the plain `export`, and so would have no effect.
  for (const char* kind : {"volume", "boundary"}) {
    command.get_subcommand(kind)->preparse_callback([&command, kind](std::size_t /*remaining*/) {
      if (!command.parse_order().empty())
        throw CLI::ValidationError(fmt::format("put '{}' straight after 'export'", kind));
    });
  }
}

}  // namespace squall::cli
