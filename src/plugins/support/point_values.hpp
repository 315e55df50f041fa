// The four variables at a list of points, on the device, and if asked their gradients.
#pragma once

#include "analysis/probe.hpp"
#include "run/simulation.hpp"

namespace squall {

// For a key that asks for gradients. Makes room for them, or refuses it.
inline void require_gradients(Simulation& simulation, const Section& section,
                              const std::string& key) {
  if (!simulation.settings().viscous)
    throw section.error(key, "gradients need system = navier-stokes");
  simulation.stepper().reserve_gradient();
}

class PointValues {
 public:
  PointValues(Device& device, const ProbePlan& plan, bool as_primitives, bool has_gradients)
      : as_primitives_(as_primitives), probe_(device, plan), sample_(device) {
    if (has_gradients) sample_gradients_.emplace(device);
  }

  Index size() const { return probe_.size(); }
  int variables() const { return (sample_gradients_ ? 3 : 1) * variable_count; }

  // Fills [variable][point].
  void sample(Simulation& simulation, double* values) const {
    const Gas<double> gas{simulation.settings().gamma};
    Stepper& stepper = simulation.stepper();
    sample_({probe_.view(stepper.solution()), gas, as_primitives_, size(), values}, size());
    if (!sample_gradients_) return;
    (*sample_gradients_)({probe_.view(stepper.solution(), stepper.gradient()), gas, as_primitives_,
                          size(), values + variable_count * size()},
                         size());
  }

 private:
  bool as_primitives_;
  Probe probe_;
  Pointwise<SampleStates> sample_;
  std::optional<Pointwise<SampleGradients>> sample_gradients_;
};

}  // namespace squall
