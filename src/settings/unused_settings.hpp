// Reports the settings that a run has not read, and that cannot change its answer.
#pragma once

#include "config/config.hpp"
#include "parallel/communicator.hpp"

namespace squall {

// Names in one line the settings for other back ends and releases, and warns of those that are
// unknown, or that lack the setting which would bring them into use. A setting among the constants
// is refused. It runs after all the settings have been read. Collective.
void report_unused_settings(Config& config, const Communicator& world);

}  // namespace squall
