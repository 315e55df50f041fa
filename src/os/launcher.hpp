// What the environment says of the program that started the ranks, such as mpiexec or srun.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace squall {

using Environment = std::function<std::optional<std::string>(const std::string&)>;

struct Launcher {
  explicit Launcher(const Environment& environment = environment_variable);

  // This is the process's index among those on its node, if a launcher has given one.
  std::optional<int> local_rank;

  // This is the number of processes that the launcher started, including this one.
  int tasks;

  // This is true under an MPI launcher. Slurm's variables do not show that MPI can start, since an
  // interactive shell has them too.
  bool starts_mpi;

  // Open MPI gives each rank a pseudo-terminal, wherever its own output goes.
  bool fakes_terminal;

  // This command would start the same ranks again.
  std::string command;
};

// Says whether a NAME=value entry comes from the launcher. A child process that inherited it, and
// used MPI, would take itself for this rank.
bool belongs_to_launcher(std::string_view variable);

// Returns the names of all such variables of this process.
std::vector<std::string> launcher_variables();

}  // namespace squall
