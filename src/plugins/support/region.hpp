// The elements that a plugin's files hold.
#pragma once

#include "parallel/row_stream.hpp"
#include "run/simulation_view.hpp"

namespace squall {

struct Region {
  bool is_whole = true;
  ElementLists own;
  PerShape<RowOrder> rows;

  // The elements' numbers in the mesh, on the root; empty for a shape that has them all.
  PerShape<std::vector<std::int64_t>> subsets;
};

Region whole_region(const DistributedMesh& mesh);

// By region, region-type and region-expand. Collective.
Region read_region(const Section& section, const SimulationView& simulation);

}  // namespace squall
