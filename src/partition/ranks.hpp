// Divides a mesh among the ranks.
#pragma once

#include <vector>

#include "mesh/mesh.hpp"

namespace squall {

// The rank of each element.
using Owners = PerShape<std::vector<int>>;

// Balances the elements' costs and keeps the cut short, with METIS. No rank is left empty.
Owners partition_mesh(const Mesh& mesh, int ranks, const PerShape<int>& costs);

}  // namespace squall
