// The elements that a plugin's files hold.
#pragma once

#include "mesh/region_shape.hpp"
#include "parallel/row_stream.hpp"
#include "run/simulation_view.hpp"

namespace squall {

struct Region {
  bool is_whole = true;
  ElementLists own;
  PerShape<RowOrder> rows;

  // The root has the elements' numbers in the mesh here, except for a shape that is complete.
  PerShape<std::vector<std::int64_t>> subsets;
};

// Reads a `region` that is made of shapes.
RegionShape read_region_shape(const Section& section, const MeshPart& part);

Region whole_region(const DistributedMesh& mesh);

// Reads region, region-type and region-expand. Collective.
Region read_region(const Section& section, const SimulationView& simulation);

}  // namespace squall
