// The [soln-bcs-*] sections.
#pragma once

#include <optional>
#include <vector>

#include "kernels/control/mass_flow.hpp"
#include "kernels/physics/choices.hpp"
#include "partition/mesh_part.hpp"
#include "settings/flow_expressions.hpp"
#include "settings/settings.hpp"

namespace squall {

inline const std::string boundary_prefix = "soln-bcs-";

struct MassFlowSettings {
  MassFlowSettings(const Section& section, const Settings& settings);

  Section section;
  MassFlowLaw law;
  Rule rule;
};

struct BoundaryCondition {
  BoundaryType type;
  std::optional<FlowExpressions> given = {};
  std::optional<MassFlowSettings> mass_flow = {};
};

// Returns one condition for each boundary of the mesh, in the mesh's order.
std::vector<BoundaryCondition> read_boundary_conditions(Config& config, const MeshPart& mesh,
                                                        const Settings& settings);

// Returns the section's quadrature rule for faces, by default of degree 2 order + 2.
Rule read_surface_rule(const Section& section, const Settings& settings);

// Returns the names of the boundaries that have a section, in lower case.
std::set<std::string> boundaries_with_conditions(const Config& config);

// Returns the index of the boundary `name`, in any letter case. An error blames `key` in `section`.
int find_boundary(const MeshPart& mesh, const std::string& name, const Section& section,
                  const std::string& key);

}  // namespace squall
