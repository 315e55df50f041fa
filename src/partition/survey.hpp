// Figures that describe the parts of a partitioned mesh.
#pragma once

#include "partition/ranks.hpp"

namespace squall {

struct PartSurvey {
  PerShape<Index> elements;
  Index halo_faces = 0;
  Index neighbours = 0;
};

std::vector<PartSurvey> survey_parts(const Mesh& mesh, const Owners& owners, int parts);

}  // namespace squall
