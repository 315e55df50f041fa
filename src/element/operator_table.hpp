// A reference element's operators as the table of constants that the fused kernels take.
#pragma once

#include <vector>

#include "element/reference_element.hpp"

namespace squall {

// Laid out as QuadOperators or TriOperators says.
std::vector<double> operator_table(const ReferenceElement& element);

// Whether a quadrilateral's flux points are the ends of its rows and columns of solution points.
bool flux_points_aligned(const ReferenceElement& element);

}  // namespace squall
