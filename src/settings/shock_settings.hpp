// The settings that deal with discontinuities: the Riemann solver and shock capturing.
#pragma once

#include "settings/settings.hpp"

namespace squall {

// The equations, the order and anti-aliasing must have been read.
void read_shock_capturing(Config& config, Settings& settings);

// `epsilon` is the round-off of the run's precision.
RiemannSettings read_riemann(const Section& section, const Settings& settings, double epsilon);

}  // namespace squall
