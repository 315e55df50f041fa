// A flow as a VTK grid.
#pragma once

#include "io/vtk/vtk_file.hpp"
#include "post/wall_loads.hpp"

namespace squall {

inline constexpr int max_divisions = 32;

struct GridOptions {
  std::vector<std::string> fields;  // An empty list stands for all the fields.
  std::optional<int> order;         // The cells have this order, by default the solution's.
  bool is_subdivided = false;       // Elements are then divided into straight cells.

  // By default points are double, since a mesh may lie far from its origin, and a field is
  // single if that resolves it.
  std::optional<bool> is_double;
};

VtkGrid volume_grid(const StoredFlow& flow, const GridOptions& options);

// Returns the faces of hexahedra that lie on some boundaries. Their normals point out of the fluid.
// The fields are followed by whichever of cp, and the vectors tau and cf, the flow allows.
// `fields` and `is_double` are as in GridOptions.
VtkGrid boundary_grid(const StoredFlow& flow, const WallOptions& wall, const Variables& fields = {},
                      std::optional<bool> is_double = {});

}  // namespace squall
