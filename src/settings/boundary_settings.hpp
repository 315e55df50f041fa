// The [soln-bcs-*] sections.
#pragma once

#include <optional>
#include <vector>

#include "kernels/physics/choices.hpp"
#include "partition/mesh_part.hpp"
#include "rhs/mass_flow_bc.hpp"
#include "settings/flow_expressions.hpp"

namespace squall {

struct BoundaryCondition {
  BoundaryType type;
  std::optional<FlowExpressions> given = {};
  std::optional<MassFlowSettings> mass_flow = {};
};

// One for each boundary of the mesh, in its order.
std::vector<BoundaryCondition> read_boundary_conditions(Config& config, const MeshPart& mesh,
                                                        const Settings& settings);

// The names that have a section, in lower case.
std::set<std::string> boundaries_with_conditions(const Config& config);

// The number of the boundary that a key or a section names, in any letter case.
int find_boundary(const MeshPart& mesh, const std::string& name, const Section& section,
                  const std::string& key);

}  // namespace squall
