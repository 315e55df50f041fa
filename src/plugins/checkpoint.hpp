// A solution file that no plugin has asked for.
#pragma once

#include "solver/time_loop.hpp"

namespace squall {

// Whether any of the observers writes solutions.
bool has_writer(const Observers& observers);

// It holds the observers' state too, and is called after the first writer's files, or else after
// the mesh. Collective; the name that it returns is the root's.
std::filesystem::path write_checkpoint(Simulation& simulation, const Observers& observers);

}  // namespace squall
