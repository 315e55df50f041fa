// The observers of a run.
#pragma once

#include <memory>

#include "run/time_loop.hpp"

namespace squall {

// Checks that every [soln-plugin-*] section is of a kind that exists, without waiting for the mesh.
void check_plugin_sections(Config& config);

// One for each [soln-plugin-<name>] or [soln-plugin-<name>-<suffix>], in the order of the file,
// but writers last, and one for each boundary that keeps a log. They have claimed their outputs.
// This and the other functions that make observers are collective.
Observers make_plugins(Config& config, Simulation& simulation, Outputs& outputs);

// Blames the key if the claim is refused.
void claim_for(const Section& section, const std::string& key, const std::function<void()>& claim);

// Empty if the section has none.
std::string plugin_suffix(const Section& section);

std::unique_ptr<Observer> make_dtstats(const Section& section, Simulation& simulation);
std::unique_ptr<Observer> make_fluidforce(const Section& section, Simulation& simulation);
std::unique_ptr<Observer> make_integrate(const Section& section, Simulation& simulation);
std::unique_ptr<Observer> make_nancheck(const Section& section, Simulation& simulation);
std::unique_ptr<Observer> make_residual(const Section& section, Simulation& simulation);
std::unique_ptr<Observer> make_sampler(const Section& section, Simulation& simulation);
std::unique_ptr<Observer> make_tavg(const Section& section, Simulation& simulation);
std::unique_ptr<Observer> make_writer(const Section& section, Simulation& simulation);

std::unique_ptr<Observer> make_mass_flow_log(MassFlowBc& bc, Simulation& simulation);

// A bar on a terminal, and occasional lines in a log.
std::unique_ptr<Observer> make_progress(bool force_bar);

// Makes a plugin whose constructor makes no MPI call, so that every rank hears of a refusal.
template <class Plugin, class... Arguments>
std::unique_ptr<Observer> make_collectively(const Section& section, Simulation& simulation,
                                            Arguments&&... arguments) {
  std::unique_ptr<Observer> plugin;
  simulation.job().world().collective_try([&] {
    plugin = std::make_unique<Plugin>(section, simulation, std::forward<Arguments>(arguments)...);
  });
  return plugin;
}

}  // namespace squall
