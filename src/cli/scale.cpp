#include "commands/scale.hpp"

#include "cli/commands.hpp"
#include "partition/ranks.hpp"

namespace squall::cli {

void add_scale(CLI::App& app, ExitCode& code) {
  const auto options = std::make_shared<ScaleOptions>();
  CLI::App& study = add_command(app, "scale", "Measure the strong scaling of a case",
                                "squall scale mesh.msh case.ini --ranks 1,2,4 --launcher srun");
  CLI::App& timing = *app.add_subcommand(timing_command)->group("");
  for (CLI::App* command : {&study, &timing}) {
    add_file(*command, "mesh", options->mesh, ".msh or .pyfrm file");
    add_file(*command, "config", options->config, "PyFR .ini file");
    add_set_option(*command, options->settings);
    add_backend_option(*command, options->backend);
    add_numbers(*command, "--seconds", {"S"}, "To time each count for; by default 2",
                [options](const std::vector<double>& seconds) {
                  if (seconds[0] <= 0) throw CLI::ValidationError("--seconds", "must be positive");
                  options->seconds = seconds[0];
                });
  }
  study.add_option("--ranks", options->ranks, "The counts to try, such as 1,2,4")
      ->required()
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::Range(1, max_parts));
  study
      .add_option("--launcher", options->launcher,
                  "A command, in which {n} is the count; without that, -n {n} is added")
      ->capture_default_str();
  study
      .add_option("-o,--output", options->output,
                  "The name of the .csv and .svg files; by default scaling")
      ->type_name("NAME");
  add_overwrite_option(study, options->overwrite);
  add_format_options(study, options->format);
  study.callback([options, &code] { code = study_scaling(*options); });
  timing.callback([options, &code] { code = time_steps(*options); });
}

}  // namespace squall::cli
