// The metric terms of a curved hexahedron in the symmetric curl form (Kopriva, J. Sci. Comput. 26
// (2006), 301-327). Their divergence is zero, so a uniform flow stays uniform.
#pragma once

#include "mesh/geometry.hpp"

namespace squall {

// `positions` are on a lattice, and `derivative` differentiates along one of its lines. Returns the
// terms on that lattice.
std::vector<PointMetric> curl_metrics(const std::vector<Point>& positions,
                                      const Matrix& derivative);

}  // namespace squall
