// What the code of any plugin may need.
#pragma once

#include "run/observer.hpp"

namespace squall {

inline const std::string plugin_prefix = "soln-plugin-";

// Calls `claim`, and blames `key` if the claim is refused.
void claim_for(const Section& section, const std::string& key, const std::function<void()>& claim);

// Returns the <suffix> of [soln-plugin-<name>-<suffix>], or "" if there is none.
std::string plugin_suffix(const Section& section);

// Makes a plugin whose constructor makes no MPI call, so that every rank hears of a refusal.
template <class Plugin, class... Arguments>
std::unique_ptr<Observer> make_collectively(const Section& section, SimulationView& simulation,
                                            Arguments&&... arguments) {
  std::unique_ptr<Observer> plugin;
  simulation.job().world().collective_try([&] {
    plugin = std::make_unique<Plugin>(section, simulation, std::forward<Arguments>(arguments)...);
  });
  return plugin;
}

}  // namespace squall
