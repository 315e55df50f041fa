// Decides which GPU a rank takes.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "config/config.hpp"
#include "device/gpus.hpp"

namespace squall {

using Environment = std::function<std::optional<std::string>(const std::string&)>;

struct DeviceId {
  enum class Kind { local_rank, round_robin, number, uuid };

  Kind kind = Kind::local_rank;
  std::string value;  // the number or UUID
};

DeviceId read_device_id(const Section& backend_cuda);

// This process's number among those on its node, if a launcher has said.
std::optional<int> launcher_local_rank(const Environment& environment);

// How many processes a launcher has started together with this one, which it counts; else 1.
int launcher_task_count(const Environment& environment);

// The GPUs to try, in order; none if `id` names one that is not there. `gpus` is not empty.
std::vector<int> gpu_candidates(const DeviceId& id, int local_rank, const std::vector<Gpu>& gpus);

// Versions are as CUDA counts them, 12040 for 12.4; a driver version of 0 means that there is none.
std::string explain_no_gpu(int driver_version, int runtime_version, const Environment& environment);

}  // namespace squall
