// The commands of the squall program.
#pragma once

#include <CLI/CLI.hpp>

#include "commands/view_commands.hpp"

namespace squall::cli {

// Each function adds subcommands that leave their result in `code`.
void add_run_and_restart(CLI::App& app, ExitCode& code, const std::string& program);
void add_check(CLI::App& app, ExitCode& code);
void add_stats(CLI::App& app, ExitCode& code);
void add_scale(CLI::App& app, ExitCode& code);
void add_sweep(CLI::App& app, ExitCode& code);
void add_export(CLI::App& app, ExitCode& code);
void add_plot(CLI::App& app, ExitCode& code);
void add_sample(CLI::App& app, ExitCode& code);
void add_import(CLI::App& app, ExitCode& code);
void add_partition(CLI::App& app, ExitCode& code);
void add_devices(CLI::App& app, ExitCode& code);

// Returns the arguments as CLI11 takes them: last first, and with -.5 as -0.5, which is no option.
std::vector<std::string> arguments_to_parse(int argc, char** argv);

CLI::App& add_command(CLI::App& parent, const std::string& name, const std::string& purpose,
                      const std::string& example);

// Adds a required argument that names a file.
void add_file(CLI::App& command, const std::string& name, std::filesystem::path& path,
              const std::string& purpose);

// Adds the arguments for a mesh, one solution and an output.
void add_view_files(CLI::App& command, ViewFiles& files, const std::string& output);

// Takes the arguments MESH SOLN... OUT of a command.
ViewFiles view_files(std::string_view command, const std::vector<std::string>& names, bool force);

// Adds an option that takes a finite number for each label, between spaces or commas.
CLI::Option& add_numbers(CLI::App& command, const std::string& name,
                         const std::vector<std::string>& labels, const std::string& purpose,
                         const std::function<void(const std::vector<double>&)>& take);

void add_backend_option(CLI::App& command, Backend& backend);
void add_set_option(CLI::App& command, std::vector<std::string>& settings);
void add_partitioning_option(CLI::App& command, std::optional<std::string>& name);
void add_format_options(CLI::App& command, ReportFormat& format);
void add_force_option(CLI::App& command, bool& force);
void add_overwrite_option(CLI::App& command, bool& overwrite);

}  // namespace squall::cli
