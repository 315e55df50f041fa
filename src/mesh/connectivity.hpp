// Finds what lies across each face.
#pragma once

#include "mesh/assemble.hpp"

namespace squall {

// Fills in the elements' links and the mesh's boundaries. Groups named periodic_<id>_l and
// periodic_<id>_r are joined, and any other group is a boundary.
void link_faces(Mesh& mesh, const NamedEdges& edges);

}  // namespace squall
