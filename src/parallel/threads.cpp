#include "parallel/threads.hpp"

#include <omp.h>

#include <algorithm>

#include "base/text.hpp"

namespace squall {

int fair_thread_count(const CoreSet& own, const std::vector<CoreSet>& on_node) {
  double cores_due = 1e-9;  // The offset makes three thirds add up to one despite round-off.
  for (std::size_t id = 0; id < own.size(); ++id) {
    if (!own[id]) continue;
    cores_due +=
        1.0 / static_cast<double>(std::count_if(on_node.begin(), on_node.end(),
                                                [&](const CoreSet& cores) { return cores[id]; }));
  }
  return std::max(1, static_cast<int>(cores_due));
}

int claim_threads(const Communicator& node) {
  const CoreSet own = allowed_cores();
  return prefer_threads(fair_thread_count(own, node.allgather(own)));
}

int prefer_threads(int count) {
  if (!environment_variable("OMP_NUM_THREADS")) omp_set_num_threads(count);
  return omp_get_max_threads();
}

}  // namespace squall
