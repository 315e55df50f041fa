// All that the next step depends on, besides the solution and the settings.
#pragma once

#include "discretisation/element_scalars.hpp"
#include "integrators/integrator_state.hpp"
#include "rhs/mass_flow_bc.hpp"

namespace squall {

// Any part of the state that is missing starts afresh.
struct RunState {
  IntegratorState integrator;
  MassFlowStates boundaries = {};
  // The minimum entropy in each element bounds the entropy filter.
  std::optional<ElementValues> entropies = {};
  std::optional<ElementValues> local_dt = {};
};

}  // namespace squall
