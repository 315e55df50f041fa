// A plane flow along its boundaries.
#pragma once

#include "io/report_table.hpp"
#include "post/wall_loads.hpp"

namespace squall {

// The points follow each boundary with the fluid on their left, and a closed one from its maximum
// x. Both faces that meet at a node give it a row.
ReportTable wall_profile(const StoredFlow& flow, const WallOptions& options);

}  // namespace squall
