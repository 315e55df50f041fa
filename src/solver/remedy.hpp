// What to try after a run has diverged.
#pragma once

#include "solver/settings.hpp"

namespace squall {

// Whole sentences. `stable_step` is the estimate for the start of the run.
std::string remedy_for_divergence(const Settings& settings, double stable_step);

}  // namespace squall
