// The observers of a run.
#pragma once

#include <memory>

#include "solver/time_loop.hpp"

namespace squall {

// Checks that every [soln-plugin-*] section is of a kind that exists, without waiting for the mesh.
void require_known_plugins(Config& config);

// One for each [soln-plugin-<name>] or [soln-plugin-<name>-<suffix>], in the order of the file.
// These, and the functions below that take a section, are collective.
Observers make_plugins(Config& config, const Simulation& simulation);

std::unique_ptr<Observer> make_writer(const Section& section, const Simulation& simulation);
std::unique_ptr<Observer> make_nancheck(const Section& section, const Simulation& simulation);

// A bar on a terminal, and occasional lines in a log.
std::unique_ptr<Observer> make_progress(const Simulation& simulation, bool force_bar);

}  // namespace squall
