// A run's solution in the order of the mesh, as every rank sees it alike.
#pragma once

#include "post/stored_flow.hpp"
#include "run/simulation_view.hpp"

namespace squall {

FlowFields fields_of(const SimulationView& simulation);

// Collective.
StoredFlow gather_flow(SimulationView& simulation, const Mesh& mesh);

// Takes this rank's part of values that are [primitive variable][shape][element][point]. It refuses
// a state that no gas can have, on every rank alike.
void fill_from_whole(HostSolution& solution, const SimulationView& simulation,
                     const std::vector<double>& primitives);

}  // namespace squall
