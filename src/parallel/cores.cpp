#include "parallel/cores.hpp"

#include <hwloc.h>
#include <omp.h>
#include <sched.h>

#include <array>
#include <fstream>
#include <memory>
#include <vector>

namespace squall {

using Bitmap = std::unique_ptr<hwloc_bitmap_s, decltype(&hwloc_bitmap_free)>;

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
  std::string list;
  std::ifstream(device / "local_cpulist") >> list;
  const Bitmap bitmap(hwloc_bitmap_alloc(), hwloc_bitmap_free);
  hwloc_bitmap_list_sscanf(bitmap.get(), list.c_str());
  CoreSet cores;
  for (unsigned id = 0; id < cores.size(); ++id) cores[id] = hwloc_bitmap_isset(bitmap.get(), id);
  return cores;
}

std::string format_cores(const CoreSet& cores) {
  const Bitmap bitmap(hwloc_bitmap_alloc(), hwloc_bitmap_free);
  for (unsigned id = 0; id < cores.size(); ++id) {
    if (cores[id]) hwloc_bitmap_set(bitmap.get(), id);
  }
  std::string list(hwloc_bitmap_list_snprintf(nullptr, 0, bitmap.get()), '\0');
  hwloc_bitmap_list_snprintf(list.data(), list.size() + 1, bitmap.get());
  return list;
}

}  // namespace squall
