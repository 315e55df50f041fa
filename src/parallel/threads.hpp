// Shares a node's cores among its ranks.
#pragma once

#include <vector>

#include "parallel/communicator.hpp"
#include "parallel/cores.hpp"

namespace squall {

// A rank's share of the cores that it may run on, each being split among all the ranks that may.
int fair_thread_count(const CoreSet& own, const std::vector<CoreSet>& on_node);

// Sets the number of OpenMP threads, unless OMP_NUM_THREADS has, and returns it.
int prefer_threads(int count);

// The same, with the rank's share.
int claim_threads(const Communicator& node);

}  // namespace squall
