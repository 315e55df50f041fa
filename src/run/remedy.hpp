// What to try after a run has blown up.
#pragma once

#include "settings/settings.hpp"

namespace squall {

// Returns the advice as whole sentences. `stable_dt` is the estimate for the start of the run.
std::string remedy_for_blow_up(const Settings& settings, double stable_dt);

}  // namespace squall
