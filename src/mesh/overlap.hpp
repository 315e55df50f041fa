// Finds pieces of a mesh that lie on top of each other, as when a body was not cut out of the
// fluid.
#pragma once

#include "mesh/mesh.hpp"

namespace squall {

// Throws if two pieces overlap; pieces that lie apart are allowed. The faces must have been linked.
void require_no_overlap(const Mesh& mesh);

}  // namespace squall
