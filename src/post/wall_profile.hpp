// A flow along its boundaries.
#pragma once

#include "io/report_table.hpp"
#include "kernels/physics/gas.hpp"
#include "post/stored_flow.hpp"

namespace squall {

struct ProfileOptions {
  std::vector<std::string> boundaries;  // An empty list stands for the case's walls.
  std::optional<int> divisions;         // A face's divisions default to the solution's order.
  bool is_subdivided = false;           // The faces of hexahedra are then cut into straight cells.
  std::optional<Primitive<double, 3>> free_stream;
};

// The points follow each boundary with the fluid on their left, and a closed one from its maximum
// x. Both faces that meet at a node give it a row. Only a flow with gradients has skin friction.
ReportTable wall_profile(const StoredFlow& flow, Config& config, const ProfileOptions& options);

}  // namespace squall
