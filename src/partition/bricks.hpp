// Groups a rank's hexahedra into small bricks, such as two by two by two.
#pragma once

#include "partition/mesh_part.hpp"

namespace squall {

// Returns patches as make_patches does. `capacity` is a power of two.
std::vector<int> make_bricks(const MeshPart& part, int capacity);

}  // namespace squall
