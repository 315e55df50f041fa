// Divides a mesh among the ranks.
#pragma once

#include <map>
#include <vector>

#include "mesh/mesh.hpp"

namespace squall {

// Owners holds the rank of each element.
using Owners = PerShape<std::vector<int>>;

inline constexpr int max_parts = 1'000'000;

struct PartitionRequest {
  std::vector<int> target_weights;  // Each part gets work in proportion to its weight.
  PerShape<int> costs;
  bool balances_each_shape = false;         // Otherwise only the total cost is balanced.
  bool keeps_periodic_pairs = false;        // PyFR needs periodic partners in one part.
  std::map<std::string, int> options = {};  // These are options of METIS.
};

// Balances the elements' costs and keeps the cut short, with METIS. No part is left empty.
Owners partition_mesh(const Mesh& mesh, const PartitionRequest& request);

// Partitions the mesh into parts of equal cost.
Owners partition_mesh(const Mesh& mesh, int ranks, const PerShape<int>& costs);

std::string metis_version();

}  // namespace squall
