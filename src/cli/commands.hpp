// The commands of the squall program.
#pragma once

#include <CLI/App.hpp>

#include "squall/squall.hpp"

namespace squall::cli {

// Each adds a subcommand that leaves its result in `code`.
void add_run(CLI::App& app, ExitCode& code);
void add_devices(CLI::App& app, ExitCode& code);

void add_backend_option(CLI::App& command, Backend& backend);

}  // namespace squall::cli
