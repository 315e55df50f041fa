// Squall's main commands as functions. Each starts and ends MPI unless that is running already, and
// MPI starts only once in a process: a program that makes several calls starts it itself.
// Under a launcher every rank calls it. Errors are printed, once, and returned as the exit code.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "squall/error.hpp"

namespace squall {

enum class Backend { automatic, cpu, cuda };

struct CaseFiles {
  std::filesystem::path mesh;           // .msh or .pyfrm
  std::filesystem::path config;         // may be empty for a restart, which then keeps its settings
  std::filesystem::path solution = {};  // to restart from
  bool force = false;                   // although it is of another mesh
  std::optional<std::string> partitioning = {};  // one of a .pyfrm file's
  bool overwrite = false;  // discard the files that the run replaces, rather than keep backups
};

struct RunOptions : CaseFiles {
  Backend backend = Backend::automatic;
  bool progress_bar = false;  // draw it even where the output does not look like a terminal
  std::optional<double> wall_limit = {};          // seconds, after which it stops with a checkpoint
  std::filesystem::path checkpoint_name_to = {};  // a file to put the checkpoint's name in
  std::string program = "squall";                 // for the command that resumes it
};

std::string_view version();

// Advances a case to `tend`. A signal to stop, such as SIGTERM or SIGINT, leaves a checkpoint.
ExitCode run(const RunOptions& options);

// Prints each rank's device, and tests an exchange between them. `config` may be empty.
ExitCode report_devices(Backend backend, const std::filesystem::path& config);

}  // namespace squall
