// A solution file that no plugin has asked for.
#pragma once

#include "run/observer.hpp"

namespace squall {

// Whether one of the observers has written a file from which a run could go on from here.
bool is_saved(const SimulationView& simulation, const Observers& observers);

// Refuses a run that would have nowhere to put one. Collective.
void claim_checkpoint(const SimulationView& simulation, const Observers& observers,
                      Outputs& outputs);

// It is called after the first writer's files, or else after the mesh. Collective; the name that it
// returns is the root's.
std::filesystem::path write_checkpoint(SimulationView& simulation, const Observers& observers,
                                       Outputs& outputs);

}  // namespace squall
