// Warnings about settings that will run, but badly.
#pragma once

#include "run/simulation.hpp"
#include "studies/scaling_model.hpp"

namespace squall {

// Warns if dt is far from the stable one, or if the scheme is barely stable at all.
void advise_on_dt(const Simulation& simulation);

// Warns if the parts are too small to pay for their halos.
void advise_on_ranks(const Simulation& simulation);

// Returns the model of a run on GPUs, for the way in which it exchanges its halos.
ScalingModel scaling_model_for(const Simulation& simulation);

}  // namespace squall
