#include "parallel/cores.hpp"

#include <fmt/ranges.h>
#include <omp.h>
#include <sched.h>

#include <array>
#include <fstream>
#include <vector>

#include "base/text.hpp"

namespace squall {

CoreSet allowed_cores() {
  CoreSet cores;
  // With OMP_PROC_BIND, this thread is already pinned to one of the process's places.
  for (int place = 0; place < omp_get_num_places(); ++place) {
    std::vector<int> ids(omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, ids.data());
    for (const int id : ids) cores.set(id % cores.size());
  }
  std::array<cpu_set_t, CoreSet().size() / CPU_SETSIZE> mask{};
  if (cores.none() && sched_getaffinity(0, sizeof(mask), mask.data()) == 0) {
    for (std::size_t id = 0; id < cores.size(); ++id) {
      cores[id] = CPU_ISSET_S(id, sizeof(mask), mask.data());
    }
  }
  return cores;
}

CoreSet cores_near(const std::filesystem::path& device) {
  CoreSet cores;
  std::ifstream list(device / "local_cpulist");
  for (std::string range; std::getline(list, range, ',');) {
    const std::vector<std::string> ends = split(range, '-');
    const auto first = parse_number<std::size_t>(ends.front());
    const auto last = parse_number<std::size_t>(ends.back());
    if (!first || !last) continue;
    for (std::size_t id = *first; id <= *last && id < cores.size(); ++id) cores.set(id);
  }
  return cores;
}

std::string format_cores(const CoreSet& cores) {
  std::vector<std::string> ranges;
  for (std::size_t id = 0; id < cores.size(); ++id) {
    if (!cores[id]) continue;
    const std::size_t first = id;
    while (id + 1 < cores.size() && cores[id + 1]) ++id;
    ranges.push_back(first == id ? fmt::to_string(id) : fmt::format("{}-{}", first, id));
  }
  return fmt::to_string(fmt::join(ranges, ","));
}

}  // namespace squall
