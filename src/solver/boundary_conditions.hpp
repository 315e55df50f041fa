// The [soln-bcs-*] sections.
#pragma once

#include <optional>
#include <vector>

#include "kernels/physics/boundary.hpp"
#include "partition/mesh_part.hpp"
#include "solver/flow_field.hpp"
#include "solver/mass_flow.hpp"

namespace squall {

struct BoundaryCondition {
  BoundaryType type;
  std::optional<FlowField> given = {};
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
