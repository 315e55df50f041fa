// A reference element's operators as the table of constants that the fused kernels take.
#pragma once

#include <vector>

#include "element/reference_element.hpp"

namespace squall {

// Returns the table in the layout of QuadOperators or TriOperators.
std::vector<double> operator_table(const ReferenceElement& element);

// Says whether a quadrilateral's flux points lie at the ends of its lines of solution points.
bool flux_points_aligned(const ReferenceElement& element);

}  // namespace squall
