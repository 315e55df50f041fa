// Turns the elements that a mesh generator wrote into a mesh that the solver can use.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "mesh/ring.hpp"

namespace squall {

// Maps the name of each group to the corners of its lines or, in three dimensions, quadrilaterals.
using NamedFaces = std::map<std::string, std::vector<FaceNodes>>;

// Holds the nodes of a curve or a surface, then those of another that was meshed as its copy.
using CopiedSide = std::array<std::set<int>, 2>;

struct MeshSides {
  NamedFaces named;
  std::vector<CopiedSide> copies = {};
};

struct MeshOptions {
  // The case gives boundary conditions for these groups. A copied side is joined to its original
  // as a periodic side unless either has one, for a copy may serve only to keep the mesh regular.
  std::set<std::string> conditions = {};
  bool every_group_has_condition = false;

  // A straight element's nodes may be astray by this fraction of its extent, as in PyFR.
  double straightness = 1e-5;

  // If set, named copies are refused while a condition matches no group: it may be meant for them.
  bool checks_periodic_names = false;
};

// Reverses left-handed elements, straightens those that are nearly straight, links the faces and
// gives the mesh its UUID. Returns the number of elements that were reversed.
int assemble_mesh(Mesh& mesh, const MeshSides& sides, const MeshOptions& options = {});

}  // namespace squall
