// The elements of a mesh that lie near its boundaries.
#pragma once

#include "partition/mesh_part.hpp"

namespace squall {

// Returns the elements that touch a boundary, and their neighbours, as a part without a halo. The
// faces where it was cut from the mesh make one more boundary, which is called `cut`.
MeshPart rim_of(const Mesh& mesh, const std::string& cut);

}  // namespace squall
