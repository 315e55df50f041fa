// Reads the choice of points and of quadrature rules. In two dimensions, a list of points may stand
// for any family.
#pragma once

#include "config/config.hpp"
#include "element/quadrature.hpp"

namespace squall {

PointSet read_solution_points(const Section& section, Shape shape, int order);
PointSet read_flux_points(const Section& section, int dimensions, int order);

// Reads the rule that quad-deg, quad-pts and quad-npts choose.
Rule read_anti_aliasing_rule(const Section& section, Domain domain, int order);

// Reads quad-deg-<type> or quad-deg, and quad-pts-<type>, which defaults to `family`. Returns
// nothing if the degree is missing or 0 and there is no `default_degree`.
std::optional<Rule> read_rule(const Section& section, Domain domain, PointFamily family,
                              int default_degree = 0);

}  // namespace squall
