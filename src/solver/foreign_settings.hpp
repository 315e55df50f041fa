// Settings of PyFR's that cannot change Squall's answer.
#pragma once

#include "config/config.hpp"

namespace squall {

// Once all else has been read: names in one line those for other back ends and older releases, and
// warns of every other key that is not used.
void report_unused_settings(Config& config);

}  // namespace squall
