// Refuses the settings that would silently not be obeyed.
#pragma once

#include "config/config.hpp"

namespace squall {

// Refuses a misspelt section or key, a key in the wrong section, and one that asks for what Squall
// cannot do. It runs before the settings are read.
void check_setting_names(Config& config);

// Refuses an unused constant that is named like a key, and either is no number or differs from the
// default that was taken. It runs after all the settings have been read.
void check_unused_constants(Config& config);

}  // namespace squall
