// Reads the choice of points and of quadrature rules. A list of points may stand for any family.
#pragma once

#include "config/config.hpp"
#include "element/quadrature.hpp"

namespace squall {

// soln-pts or flux-pts.
PointSet read_points(const Section& section, Domain domain, int order);

// By quad-deg, quad-pts and quad-npts.
Rule read_anti_aliasing_rule(const Section& section, Domain domain, int order);

// By quad-deg-<type> or quad-deg, and quad-pts-<type>, which defaults to `family`. Empty if there
// is no degree, or it is 0, and no default.
std::optional<Rule> read_rule(const Section& section, Domain domain, PointFamily family,
                              int default_degree = 0);

}  // namespace squall
