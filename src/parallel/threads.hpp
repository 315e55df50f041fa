// Divides a node's cores among its ranks.
#pragma once

#include <vector>

#include "parallel/communicator.hpp"
#include "parallel/cores.hpp"

namespace squall {

// Counts the cores due to a rank, when each is split equally among the ranks that may run on it.
int fair_thread_count(const CoreSet& own, const std::vector<CoreSet>& on_node);

// Sets the number of OpenMP threads, unless OMP_NUM_THREADS has, and returns it.
int prefer_threads(int count);

// Calls prefer_threads with the rank's fair thread count. Collective.
int claim_threads(const Communicator& node);

}  // namespace squall
