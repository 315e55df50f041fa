#include "solver/boundary_conditions.hpp"

#include <map>

#include "base/text.hpp"

namespace squall {
namespace {

struct Kind {
  BoundaryType type;
  bool takes_flow;
};

const Choices<Kind> kinds{{{"slp-adia-wall", {BoundaryType::slip_wall, false}},
                           {"char-riem-inv", {BoundaryType::characteristic, true}},
                           {"sup-in-fa", {BoundaryType::supersonic_inflow, true}},
                           {"sup-out-fn", {BoundaryType::supersonic_outflow, false}}},
                          {"char-riem-inv-mass-flow", "char-riem-inv-pressure", "no-slp-adia-wall",
                           "no-slp-isot-wall", "sub-in-frv", "sub-in-ftpttang", "sub-out-fp"}};

const std::string prefix = "soln-bcs-";

}  // namespace

std::vector<BoundaryCondition> read_boundary_conditions(Config& config, const MeshPart& mesh) {
  std::map<std::string, std::string> sections;  // by boundary, whose name has no letter case
  for (const std::string& name : config.sections_starting(prefix)) {
    const auto [entry, is_new] = sections.emplace(lower_case(name.substr(prefix.size())), name);
    if (!is_new) {
      throw config.section(name).error(
          "", fmt::format("names the same boundary as [{}]; remove one", excerpt(entry->second)));
    }
  }

  std::vector<BoundaryCondition> conditions;
  for (const std::string& boundary : mesh.boundaries) {
    const auto section = sections.find(boundary);
    if (section == sections.end()) {
      throw bad_input(
          "{}: the boundary '{}' of {} has no condition; add a section [{}{}] with its "
          "type",
          config.file(), excerpt(boundary), mesh.file, prefix, excerpt(boundary));
    }
    const Kind kind = config.section(section->second).choice("type", kinds);
    conditions.push_back({kind.type, std::nullopt});
    if (kind.takes_flow) conditions.back().given.emplace(config, section->second);
  }
  return conditions;
}

}  // namespace squall
