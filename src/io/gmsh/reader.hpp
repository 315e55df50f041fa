// Makes a mesh from a Gmsh file.
#pragma once

#include <filesystem>
#include <string_view>

#include "mesh/assemble.hpp"

namespace squall {

// The domain is every hexahedron or, if there is none, every triangle and quadrilateral. A group of
// facets with no name goes by its number.
Mesh mesh_from_gmsh(std::string_view text, const std::string& file,
                    const MeshOptions& options = {});

Mesh read_gmsh(const std::filesystem::path& path, const MeshOptions& options);

}  // namespace squall
