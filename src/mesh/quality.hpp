// Figures that describe a mesh and the quality of its elements.
#pragma once

#include <limits>

#include "mesh/mesh.hpp"

namespace squall {

struct MeshQuality {
  // Holds the minimum of some measure, and where it occurs.
  struct Minimum {
    double value = std::numeric_limits<double>::infinity();
    std::int64_t element = 0;
    Point position{0, 0};
  };

  explicit MeshQuality(const Mesh& mesh);

  PerShape<Index> curved;
  std::vector<Index> boundary_faces;
  Index periodic_pairs = 0;
  Box extent;
  Minimum edge;            // Edges are measured from corner to corner.
  Minimum angle;           // Angles between such edges are in degrees.
  Minimum edge_ratio;      // shortest edge/longest edge, per element
  Minimum jacobian_ratio;  // min J/max J, per element

 private:
  void survey(const Mesh& mesh, const ElementBlock& block);
};

}  // namespace squall
