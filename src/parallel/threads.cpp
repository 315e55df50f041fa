#include "parallel/threads.hpp"

#include <omp.h>
#include <sched.h>

#include <algorithm>

#include "base/text.hpp"

namespace squall {
namespace {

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

}  // namespace

int fair_thread_count(const CoreSet& own, const std::vector<CoreSet>& on_node) {
  double share = 1e-9;  // so that three thirds make one
  for (std::size_t id = 0; id < own.size(); ++id) {
    if (!own[id]) continue;
    share +=
        1.0 / static_cast<double>(std::count_if(on_node.begin(), on_node.end(),
                                                [&](const CoreSet& cores) { return cores[id]; }));
  }
  return std::max(1, static_cast<int>(share));
}

int claim_threads(const Communicator& node) {
  const CoreSet own = allowed_cores();
  const int share = fair_thread_count(own, node.all(own));
  if (!environment_variable("OMP_NUM_THREADS")) omp_set_num_threads(share);
  return omp_get_max_threads();
}

}  // namespace squall
