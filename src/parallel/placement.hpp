// Where each rank runs, and the checks and reports that are based on that.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "parallel/cores.hpp"
#include "squall/squall.hpp"

namespace squall {

struct RankPlacement {
  std::string host;
  int threads = 1;
  std::string visible_gpus;  // These are UUIDs, each followed by a space.
  int gpu_index = -1;        // The index counts the GPUs that the rank can see.
  std::string gpu_name;
  std::string gpu_uuid;
  std::string problem;  // This says why the rank has no GPU, if it looked for one.
  CoreSet cores = {};
  CoreSet gpu_cores = {};  // These cores are on the GPU's NUMA node, if that is known.

  bool has_gpu() const { return gpu_index >= 0; }
};

// Every rank must have a GPU, unless none was asked for and no rank can see one.
void require_one_backend(Backend backend, const std::vector<RankPlacement>& placements);

// Returns the name of each GPU in use, once however many ranks share it.
std::vector<std::string> distinct_gpus(const std::vector<RankPlacement>& placements);

std::optional<std::string> sharing_warning(const std::vector<RankPlacement>& placements);

// Says whether each rank can see the GPUs of the others on its host, as CUDA's IPC needs.
bool see_each_others_gpus(const std::vector<RankPlacement>& placements);

// Says whether ranks take turns on a GPU or, on CPUs, a host has more ranks than cores.
bool is_crowded(const std::vector<RankPlacement>& placements);

// Returns a warning if any rank has cores on another NUMA node than its GPU.
std::optional<std::string> distance_warning(const std::vector<RankPlacement>& placements);

// Formats a line per rank, which ends with its element count or, without `elements`, its cores.
std::string placement_table(const std::vector<RankPlacement>& placements,
                            const std::vector<int>& elements);

}  // namespace squall
