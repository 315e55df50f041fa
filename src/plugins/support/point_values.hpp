// The variables at a list of points, on the device, and if asked their gradients.
#pragma once

#include "analysis/probe.hpp"
#include "run/simulation_view.hpp"

namespace squall {

// Reserves memory for the gradients that `key` asks for, or refuses it if the flow is inviscid.
inline void require_gradients(SimulationView& simulation, const Section& section,
                              const std::string& key) {
  if (!simulation.settings().physics.is_navier_stokes())
    throw section.error(key, "gradients need system = navier-stokes");
  simulation.flow().reserve_gradient();
}

class PointValues {
 public:
  PointValues(const SimulationView& simulation, const ProbePlan& plan, bool as_primitives,
              bool has_gradients)
      : dimensions_(simulation.settings().dimensions),
        as_primitives_(as_primitives),
        probe_(simulation.job().device(), plan),
        sample_(simulation.job().device(), dimensions_) {
    if (has_gradients) sample_gradients_.emplace(simulation.job().device(), dimensions_);
  }

  Index size() const { return probe_.size(); }
  int variables() const {
    return (sample_gradients_ ? 1 + dimensions_ : 1) * variables_in(dimensions_);
  }

  // Fills `values` as [variable][point].
  void sample(SimulationView& simulation, const RowPointer& values) const {
    const Gas<double> gas{simulation.settings().physics.gamma};
    const FlowView flow = simulation.flow();
    sample_({probe_.view(flow.solution()), gas, as_primitives_, size(), values}, size());
    if (!sample_gradients_) return;
    (*sample_gradients_)({probe_.view(flow.solution(), flow.gradient()), gas, as_primitives_,
                          size(), values + variables_in(dimensions_) * size()},
                         size());
  }

 private:
  int dimensions_;
  bool as_primitives_;
  Probe probe_;
  Pointwise<SampleStates> sample_;
  std::optional<Pointwise<SampleGradients>> sample_gradients_;
};

}  // namespace squall
