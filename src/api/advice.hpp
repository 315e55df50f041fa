// Warnings about settings that will run, but badly.
#pragma once

#include "run/simulation.hpp"

namespace squall {

// A line each, if the step is far from the stable one or the scheme is barely stable at all.
void advise_on_dt(const Simulation& simulation);

// A line, if the parts are too small to pay for their halos.
void advise_on_ranks(const Simulation& simulation);

}  // namespace squall
