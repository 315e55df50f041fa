// What every command does around its own work.
#pragma once

#include <functional>

#include "parallel/job.hpp"

namespace squall {

// Creates the GPU's context, which must exist before MPI starts, and so first loads the
// configuration that names the GPU. An error waits until the ranks can agree on one.
class Preparation {
 public:
  Preparation(Backend backend, const std::function<Config()>& load);

  Config& config() { return config_; }

  // Gives each rank its device. Collective.
  std::unique_ptr<Job> make_job(const Communicator& world);

 private:
  Config config_{"", ""};
  DeviceSettings settings_;
  GpuClaim claim_;
  std::exception_ptr failure_;
};

// MPI can start only once in a process, so a library that starts it keeps it until the process
// ends.
void start_lasting_mpi();

// Each run_* function prints an error from `work` once, and returns its exit code.
ExitCode run_on_ranks(const std::function<ExitCode(const Communicator& world)>& work);
ExitCode run_on_devices(Backend backend, const std::function<Config()>& load,
                        const std::function<ExitCode(const Job&, Config&)>& work);

ExitCode run_without_mpi(const std::function<void()>& work);

// The launcher's environment gives the answer before MPI starts.
bool is_one_of_several_ranks();

// Runs `work` without MPI, or only on the first rank if there are several.
ExitCode run_alone(const std::function<void()>& work);

}  // namespace squall
