// The [soln-bcs-*] sections.
#pragma once

#include <optional>
#include <vector>

#include "kernels/physics/boundary.hpp"
#include "partition/mesh_part.hpp"
#include "solver/flow_field.hpp"

namespace squall {

struct BoundaryCondition {
  BoundaryType type;
  std::optional<FlowField> given;
};

// One for each boundary of the mesh, in its order.
std::vector<BoundaryCondition> read_boundary_conditions(Config& config, const MeshPart& mesh);

}  // namespace squall
