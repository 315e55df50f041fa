// Squall's main commands as functions. Each starts and ends MPI unless that is running already. MPI
// starts only once in a process, so a program that makes several calls starts it itself. Under a
// launcher every rank makes the call. Errors are printed once and returned as the exit code.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "squall/error.hpp"

namespace squall {

enum class Backend { automatic, cpu, cuda };

struct CaseFiles {
  std::filesystem::path mesh;           // .msh or .pyfrm
  std::filesystem::path config;         // A restart without one keeps the solution's settings.
  std::filesystem::path solution = {};  // The run restarts from this file, if one is named.
  bool force = false;  // This accepts a solution of another mesh that has as many elements.
  std::optional<std::string> partitioning = {};  // This names a partitioning in the .pyfrm file.
  bool overwrite = false;  // Files that the run replaces are discarded, not backed up.
  std::vector<std::string> settings = {};  // Each "section.key=value" overrides the .ini file.
  std::filesystem::path from_mesh = {};    // The solution is on this mesh, and is interpolated.
  std::optional<std::string> config_text = {};  // This takes the place of an .ini file.
};

struct RunOptions : CaseFiles {
  Backend backend = Backend::automatic;
  bool progress_bar = false;              // The bar is drawn even if the output is not a terminal.
  std::optional<double> wall_limit = {};  // The run checkpoints and stops after these seconds.
  std::filesystem::path checkpoint_name_to = {};  // This file names the solution to go on from.
  std::string program = "squall";  // The printed restart command starts with this name.
};

std::string_view version();

// Advances a case to `tend`. A signal to stop, such as SIGTERM or SIGINT, leaves a checkpoint.
ExitCode run(const RunOptions& options);

// Prints each rank's device, and tests an exchange between them. `config` may be empty.
ExitCode report_devices(Backend backend, const std::filesystem::path& config,
                        const std::vector<std::string>& settings = {});

}  // namespace squall
