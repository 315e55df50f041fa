// The [solver-plugin-*] sections, which add source terms to the equations.
#pragma once

#include "settings/settings.hpp"

namespace squall {

// The other settings must have been read.
void read_sources(Config& config, Settings& settings);

bool is_source_section(const std::string& name);
std::optional<Program> read_source_terms(Config& config, const Settings& settings);

}  // namespace squall
