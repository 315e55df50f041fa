// Turns the elements that a mesh generator wrote into a mesh that the solver can use.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "mesh/mesh.hpp"

namespace squall {

// The two end nodes of each line, by the name of its group.
using NamedEdges = std::map<std::string, std::vector<std::array<int, 2>>>;

// The nodes of a curve, and those of another that was meshed as its copy.
using CopiedCurve = std::array<std::set<int>, 2>;

struct MeshEdges {
  NamedEdges named;
  std::vector<CopiedCurve> copies = {};
};

struct MeshOptions {
  // A copy is joined to its original as a periodic side, unless either is in a group that the case
  // gives a condition for: it may have been copied only to make the mesh regular.
  std::set<std::string> conditions = {};
  bool every_group_has_condition = false;

  // The share of its extent by which a straight element's nodes may be astray, as in PyFR.
  double straightness = 1e-5;

  // Refuses to join named copies while a condition matches no group, and so may be meant for them.
  bool doubts_names = false;
};

// Given nodes and elements, turns clockwise elements over, straightens those that are all but
// straight, links the faces and names the result. Returns how many were turned over.
int assemble_mesh(Mesh& mesh, const MeshEdges& edges, const MeshOptions& options = {});

}  // namespace squall
