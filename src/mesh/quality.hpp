// Figures that describe a mesh and the quality of its elements.
#pragma once

#include <limits>

#include "mesh/mesh.hpp"

namespace squall {

struct MeshQuality {
  // The least of some measure, and where it is.
  struct Minimum {
    double value = std::numeric_limits<double>::infinity();
    std::int64_t element = 0;
    Point position{0, 0};
  };

  explicit MeshQuality(const Mesh& mesh);

  PerShape<Index> curved;
  std::vector<Index> boundary_faces;
  Index periodic_pairs = 0;
  Point low;
  Point high;
  Minimum edge;            // from corner to corner
  Minimum angle;           // between such edges, in degrees
  Minimum edge_ratio;      // an element's shortest over its longest
  Minimum jacobian_ratio;  // an element's least over its greatest

 private:
  void survey(const Mesh& mesh, const ElementBlock& block);
};

}  // namespace squall
