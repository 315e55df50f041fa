// What a run prints before and after it steps. Both are collective.
#pragma once

#include "solver/simulation.hpp"

namespace squall {

void print_banner(const Simulation& simulation);
void print_summary(const Simulation& simulation);

}  // namespace squall
