// What every command does around its own work.
#pragma once

#include <functional>

#include "parallel/job.hpp"

namespace squall {

// What comes before MPI starts: the GPU's context must, and so must the configuration that names
// the GPU. An error waits until the ranks can agree on one.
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

// With each of these, an error is printed once and decides the exit code.
ExitCode run_on_ranks(const std::function<ExitCode(const Communicator& world)>& work);
ExitCode run_on_devices(Backend backend, const std::function<Config()>& load,
                        const std::function<ExitCode(const Job&, Config&)>& work);

ExitCode run_without_mpi(const std::function<void()>& work);

// Known before MPI starts, from the launcher.
bool is_one_of_several_ranks();

// Without MPI, unless there are several ranks; only the first then does the work.
ExitCode run_alone(const std::function<void()>& work);

}  // namespace squall
