// A solution file that no plugin has asked for.
#pragma once

#include "run/observer.hpp"

namespace squall {

// Returns whether a file exists already from which a run could restart at the present step.
bool is_saved(const SimulationView& simulation, const Observers& observers);

// Refuses a run that would have nowhere to put a checkpoint. Collective.
void claim_checkpoint(const SimulationView& simulation, const Observers& observers,
                      Outputs& outputs);

// Writes a checkpoint, named after the first writer's files or else after the mesh. Only the root
// gets its path. Collective.
std::filesystem::path write_checkpoint(SimulationView& simulation, const Observers& observers,
                                       Outputs& outputs);

}  // namespace squall
