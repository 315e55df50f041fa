// Refuses the settings that would silently not be obeyed.
#pragma once

#include "config/config.hpp"

namespace squall {

// Before anything is read: refuses a slip for a section or a key, a key in the wrong section, and
// one that asks for what Squall cannot do.
void check_setting_names(Config& config);

// Once all else has been read: refuses an unused constant that is named like a key, and either is
// no number or differs from the default that was taken.
void check_unused_constants(Config& config);

}  // namespace squall
