// The [solver-plugin-*] sections, which add source terms to the equations.
#pragma once

#include "settings/settings.hpp"

namespace squall {

// The other settings must have been read.
void read_sources(Config& config, Settings& settings);

}  // namespace squall
