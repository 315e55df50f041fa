// Divides a mesh among the ranks.
#pragma once

#include <map>
#include <vector>

#include "mesh/mesh.hpp"

namespace squall {

// The rank of each element.
using Owners = PerShape<std::vector<int>>;

inline constexpr int max_parts = 1'000'000;

struct PartitionRequest {
  std::vector<int> target_weights;  // of the work, by part
  PerShape<int> costs;
  bool balances_each_shape = false;         // rather than the sum of the costs
  bool keeps_periodic_pairs = false;        // in one part, as PyFR needs them
  std::map<std::string, int> options = {};  // of METIS
};

// Balances the elements' costs and keeps the cut short, with METIS. No part is left empty.
Owners partition_mesh(const Mesh& mesh, const PartitionRequest& request);

// Into equal parts.
Owners partition_mesh(const Mesh& mesh, int ranks, const PerShape<int>& costs);

std::string metis_version();

}  // namespace squall
