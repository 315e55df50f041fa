#include "partition/survey.hpp"

#include <set>

namespace squall {

std::vector<PartSurvey> survey_parts(const Mesh& mesh, const Owners& owners, int parts) {
  std::vector<PartSurvey> surveys(parts);
  std::set<std::pair<int, int>> meetings;
  for (const ElementBlock& block : mesh.blocks.values) {
    for (int element = 0; element < block.size(); ++element) {
      const int part = owners[block.shape][element];
      ++surveys[part].elements[block.shape];
      for (const FaceLink& link : block.elements[element].links) {
        if (link.element == FaceLink::none || owners[link.shape][link.element] == part) continue;
        ++surveys[part].halo_faces;
        if (meetings.emplace(part, owners[link.shape][link.element]).second)
          ++surveys[part].neighbours;
      }
    }
  }
  return surveys;
}

}  // namespace squall
