#include "os/launcher.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>

namespace squall {
namespace {

// Returns the first of the variables that holds a number of at least `minimum`.
std::optional<int> first_number(const Environment& environment,
                                std::initializer_list<const char*> names, int minimum) {
  for (const char* name : names) {
    const std::optional<int> number = parse_number<int>(environment(name).value_or(""));
    if (number >= minimum) return number;
  }
  return std::nullopt;
}

}  // namespace

Launcher::Launcher(const Environment& environment) {
  // Slurm's variables come last, since the ranks of an mpiexec inside a job inherit them. Its
  // SLURM_NTASKS would not do, since a batch script has that too, outside any step.
  local_rank = first_number(environment,
                            {"OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID",
                             "MV2_COMM_WORLD_LOCAL_RANK", "PALS_LOCAL_RANKID", "SLURM_LOCALID"},
                            0);
  const auto sizes = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "MV2_COMM_WORLD_SIZE",
                      "SLURM_STEP_NUM_TASKS"};
  tasks = first_number(environment, sizes, 1).value_or(1);
  starts_mpi = environment("OMPI_COMM_WORLD_SIZE") || environment("PMI_SIZE");
  const bool is_open_mpi = environment("OMPI_COMM_WORLD_RANK").has_value();
  fakes_terminal = is_open_mpi;
  command = environment("SLURM_STEP_ID") && !is_open_mpi ? "srun" : "mpiexec";
}

bool belongs_to_launcher(std::string_view variable) {
  // Those of Slurm's job stay, so that the child may use sbatch or srun. Those of its step go.
  constexpr std::array prefixes{
      "OMPI_",          "PMI",          "MPI_LOCAL",        "MV2_COMM_WORLD_",
      "PALS_",          "SLURM_STEP",   "SLURM_PMI",        "SLURM_PROCID=",
      "SLURM_LOCALID=", "SLURM_GTIDS=", "SLURM_SRUN_COMM_", "SLURM_CPU_BIND"};
  return !variable.starts_with("OMPI_ALLOW_") &&
         std::any_of(prefixes.begin(), prefixes.end(),
                     [&](const char* prefix) { return variable.starts_with(prefix); });
}

std::vector<std::string> launcher_variables() {
  std::vector<std::string> names;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (belongs_to_launcher(*entry)) names.push_back(split(*entry, '=').front());
  }
  return names;
}

}  // namespace squall
