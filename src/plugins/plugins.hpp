// The observers of a run.
#pragma once

#include <memory>

#include "plugins/support/plugin.hpp"

namespace squall {

// Checks that every [soln-plugin-*] section is of a kind that exists, without waiting for the mesh.
void check_plugin_sections(Config& config);

// Makes an observer for each [soln-plugin-<name>] or [soln-plugin-<name>-<suffix>], and for each
// boundary that keeps a log. They are in the file's order, but with writers last, and have claimed
// their outputs. All the functions that make observers are collective.
Observers make_plugins(Config& config, SimulationView& simulation, Outputs& outputs);

std::unique_ptr<Observer> make_dtstats(const Section& section, SimulationView& simulation);
std::unique_ptr<Observer> make_fluidforce(const Section& section, SimulationView& simulation);
std::unique_ptr<Observer> make_integrate(const Section& section, SimulationView& simulation);
std::unique_ptr<Observer> make_nancheck(const Section& section, SimulationView& simulation);
std::unique_ptr<Observer> make_residual(const Section& section, SimulationView& simulation);
std::unique_ptr<Observer> make_sampler(const Section& section, SimulationView& simulation);
std::unique_ptr<Observer> make_tavg(const Section& section, SimulationView& simulation);
std::unique_ptr<Observer> make_writer(const Section& section, SimulationView& simulation);

std::unique_ptr<Observer> make_mass_flow_log(const MassFlowBc& bc, SimulationView& simulation);

// The observer draws a bar on a terminal, and prints occasional lines to a log.
std::unique_ptr<Observer> make_progress(bool force_bar);

}  // namespace squall
