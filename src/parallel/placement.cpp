#include "parallel/placement.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace squall {
namespace {

// Slurm may show every task its own GPU as number 0, so only UUIDs tell them apart.
std::map<std::string, std::vector<const RankPlacement*>> placements_by_gpu(
    const std::vector<RankPlacement>& placements) {
  std::map<std::string, std::vector<const RankPlacement*>> users;
  for (const RankPlacement& placement : placements) {
    if (placement.has_gpu()) users[placement.gpu_uuid].push_back(&placement);
  }
  return users;
}

std::string describe_device(const RankPlacement& placement) {
  if (!placement.has_gpu()) return "CPU, " + counted(placement.threads, "thread");
  return fmt::format("GPU {}: {} ({})", placement.gpu_index, placement.gpu_name,
                     placement.gpu_uuid);
}

}  // namespace

void require_one_backend(Backend backend, const std::vector<RankPlacement>& placements) {
  const auto sees_gpu = [](const RankPlacement& placement) {
    return !placement.visible_gpus.empty();
  };
  if (backend != Backend::cuda && std::none_of(placements.begin(), placements.end(), sees_gpu))
    return;

  const auto lacks_gpu = [](const RankPlacement& placement) { return !placement.has_gpu(); };
  const auto first = std::find_if(placements.begin(), placements.end(), lacks_gpu);
  if (first == placements.end()) return;
  const auto count = std::count_if(first, placements.end(), lacks_gpu);
  throw bad_environment(
      "rank {} on {} has no GPU{}: {}. To run on CPUs instead, pass -b cpu.",
      first - placements.begin(), first->host,
      count > 1 ? fmt::format(" ({} of {} ranks have none)", count, placements.size()) : "",
      first->problem);
}

std::vector<std::string> distinct_gpus(const std::vector<RankPlacement>& placements) {
  std::vector<std::string> names;
  for (const auto& [uuid, users] : placements_by_gpu(placements))
    names.push_back(users.front()->gpu_name);
  return names;
}

std::optional<std::string> sharing_warning(const std::vector<RankPlacement>& placements) {
  for (const auto& [uuid, users] : placements_by_gpu(placements)) {
    if (users.size() == 1) continue;
    return fmt::format(
        "{} ranks share GPU {} on {} and must take turns on it; one rank to a GPU "
        "is faster",
        users.size(), users.front()->gpu_index, users.front()->host);
  }
  return std::nullopt;
}

bool see_each_others_gpus(const std::vector<RankPlacement>& placements) {
  std::map<std::string, std::set<std::string>> in_use;  // [host]
  for (const RankPlacement& placement : placements)
    in_use[placement.host].insert(placement.gpu_uuid);
  for (const RankPlacement& placement : placements) {
    for (const std::string& uuid : in_use[placement.host]) {
      if (placement.visible_gpus.find(uuid) == std::string::npos) return false;
    }
  }
  return true;
}

bool is_crowded(const std::vector<RankPlacement>& placements) {
  if (placements.front().has_gpu()) return sharing_warning(placements).has_value();
  std::map<std::string, std::pair<std::size_t, CoreSet>> hosts;
  for (const RankPlacement& placement : placements) {
    ++hosts[placement.host].first;
    hosts[placement.host].second |= placement.cores;
  }
  return std::any_of(hosts.begin(), hosts.end(), [](const auto& host) {
    return host.second.first > host.second.second.count();
  });
}

std::optional<std::string> distance_warning(const std::vector<RankPlacement>& placements) {
  const auto is_far = [](const RankPlacement& placement) {
    return placement.gpu_cores.any() && (placement.cores & ~placement.gpu_cores).any();
  };
  const auto first = std::find_if(placements.begin(), placements.end(), is_far);
  if (first == placements.end()) return std::nullopt;
  return fmt::format(
      "{} may run on another NUMA node than the GPU, which slows halos and launches: rank {} has "
      "cores {}, and its GPU is nearest {}. Start the ranks through squall-bind",
      counted(std::count_if(first, placements.end(), is_far), "rank"), first - placements.begin(),
      format_cores(first->cores), format_cores(first->gpu_cores));
}

std::string placement_table(const std::vector<RankPlacement>& placements,
                            const std::vector<int>& elements) {
  std::size_t host_width = 4;
  std::size_t device_width = 6;
  for (const RankPlacement& placement : placements) {
    host_width = std::max(host_width, placement.host.size());
    device_width = std::max(device_width, describe_device(placement).size());
  }
  const auto row = [&](const std::string& rank, const std::string& host, const std::string& device,
                       const std::string& count) {
    return fmt::format("{:>4}  {:<{}}  {:<{}}  {:>10}", rank, host, host_width, device,
                       device_width, count);
  };

  std::string table = row("rank", "host", "device", elements.empty() ? "cores" : "elements");
  for (std::size_t rank = 0; rank < placements.size(); ++rank) {
    table +=
        '\n' +
        row(std::to_string(rank), placements[rank].host, describe_device(placements[rank]),
            elements.empty() ? format_cores(placements[rank].cores) : with_commas(elements[rank]));
  }
  return table;
}

}  // namespace squall
