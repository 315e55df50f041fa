// All that the next step depends on, besides the solution and the settings.
#pragma once

#include <map>

#include "discretisation/element_scalars.hpp"
#include "integrators/integrator_state.hpp"
#include "rhs/mass_flow_bc.hpp"

namespace squall {

// Whatever is missing starts afresh.
struct RunState {
  IntegratorState integrator;
  std::map<int, MassFlowState> boundaries = {};
  std::optional<ElementValues> entropies =
      {};  // the least in each element, which bounds the filter
  std::optional<ElementValues> local_dt = {};
};

}  // namespace squall
