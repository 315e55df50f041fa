// Finds what lies across each face.
#pragma once

#include "mesh/assemble.hpp"

namespace squall {

// Fills in the elements' links and the mesh's boundaries. Groups named periodic_<id>_l and
// periodic_<id>_r are joined, as are copied sides, and any other group is a boundary.
void link_faces(Mesh& mesh, const MeshSides& given, const MeshOptions& options);

// Checks that links read from a file lead back and that their faces meet. Then works out which are
// periodic and which side is left.
void complete_links(Mesh& mesh);

}  // namespace squall
