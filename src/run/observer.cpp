#include "run/observer.hpp"

namespace squall {

RestartData prepare_to_save(SimulationView& simulation, const Observers& observers) {
  simulation.synchronize();
  for (const auto& observer : observers) observer.value->flush(simulation);
  RestartData kept;
  for (const auto& observer : observers) observer.value->keep(simulation, kept);
  return kept;
}

bool is_finished_already(const SimulationView& simulation) {
  return simulation.is_at_restart() && simulation.at_end();
}

}  // namespace squall
