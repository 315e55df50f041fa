// Squall's commands as functions. Each starts and ends MPI, so a process may call one, once; under
// a launcher every rank calls it. Errors are printed, once, and returned as the exit code.
#pragma once

#include <filesystem>
#include <string_view>

#include "squall/error.hpp"

namespace squall {

enum class Backend { automatic, cpu, cuda };

struct RunOptions {
  std::filesystem::path mesh;
  std::filesystem::path config;
  Backend backend = Backend::automatic;
  bool progress_bar = false;  // draw it even where the output does not look like a terminal
};

std::string_view version();

// Advances a case from `tstart` to `tend`.
ExitCode run(const RunOptions& options);

// Prints each rank's device, and tests an exchange between them. `config` may be empty.
ExitCode report_devices(Backend backend, const std::filesystem::path& config);

}  // namespace squall
