// Decides which GPU a rank takes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/config.hpp"
#include "device/gpus.hpp"
#include "os/launcher.hpp"

namespace squall {

struct DeviceId {
  enum class Kind { local_rank, round_robin, number, uuid };

  Kind kind = Kind::local_rank;
  std::string value;  // The value holds the number or the UUID.
};

DeviceId read_device_id(const Section& backend_cuda);

// Returns the GPUs to try, in order, or none if `id` names a missing one. `gpus` must not be empty.
std::vector<int> gpu_candidates(const DeviceId& id, int local_rank, const std::vector<Gpu>& gpus);

// Versions are as CUDA counts them, 12040 for 12.4; a driver version of 0 means that there is none.
std::string explain_no_gpu(int driver_version, int runtime_version, const Environment& environment);

}  // namespace squall
