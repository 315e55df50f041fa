// Makes a mesh from a Gmsh file.
#pragma once

#include <filesystem>
#include <set>
#include <string_view>

#include "mesh/mesh.hpp"

namespace squall {

// Every triangle and quadrilateral belongs to the domain. A group of lines with no name goes by
// its number. `conditions` is as in MeshEdges.
Mesh mesh_from_gmsh(std::string_view text, const std::string& file,
                    const std::set<std::string>& conditions = {});

Mesh read_gmsh(const std::filesystem::path& path, const std::set<std::string>& conditions);

}  // namespace squall
