// Finds pieces of a mesh that lie on top of each other, as when a body was not cut out of the
// fluid.
#pragma once

#include "mesh/mesh.hpp"

namespace squall {

// The faces must have been linked. Pieces that lie apart are sound.
void require_no_overlap(const Mesh& mesh);

}  // namespace squall
