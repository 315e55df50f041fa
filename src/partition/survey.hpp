// Figures that describe a mesh, and a division of it.
#pragma once

#include <limits>

#include "partition/ranks.hpp"

namespace squall {

struct MeshSurvey {
  // The least of some measure, and where it is.
  struct Minimum {
    double value = std::numeric_limits<double>::infinity();
    std::int64_t element = 0;
    Point position{0, 0};
  };

  explicit MeshSurvey(const Mesh& mesh);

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

struct PartSurvey {
  PerShape<Index> elements;
  Index halo_faces = 0;
  Index neighbours = 0;
};

std::vector<PartSurvey> survey_parts(const Mesh& mesh, const Owners& owners, int parts);

}  // namespace squall
