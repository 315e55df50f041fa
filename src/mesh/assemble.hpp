// Turns the elements that a mesh generator wrote into a mesh that the solver can use.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "mesh/mesh.hpp"

namespace squall {

// The two end nodes of each line, by the name of its group.
using NamedEdges = std::map<std::string, std::vector<std::array<int, 2>>>;

// Given nodes and elements, turns clockwise elements over, straightens those that are all but
// straight, links the faces and names the result. Returns how many were turned over.
int assemble_mesh(Mesh& mesh, const NamedEdges& edges);

}  // namespace squall
