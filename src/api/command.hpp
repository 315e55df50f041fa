// What every command does around its own work.
#pragma once

#include <functional>

#include "parallel/job.hpp"

namespace squall {

// Loads the configuration (an empty path gives an empty one), starts MPI, gives each rank its
// device and calls `work`. An error is printed once, and decides the exit code.
ExitCode run_command(Backend backend, const std::filesystem::path& config_path,
                     const std::function<void(const Job&, Config&)>& work);

}  // namespace squall
