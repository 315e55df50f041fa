// A char-riem-inv-mass-flow boundary, whose law is in kernels/control/mass_flow.hpp.
#pragma once

#include <map>

#include "analysis/surface.hpp"
#include "parallel/device_total.hpp"
#include "settings/boundary_settings.hpp"

namespace squall {

// Each state is kept under the number of its boundary.
using MassFlowStates = std::map<int, MassFlowState>;

// The host and the device each have a copy of the search, and either of them may steer it.
class MassFlowBc {
 public:
  using Listener = std::function<void(double time, double mean_flow, double pressure)>;

  MassFlowBc(const Job& job, const Discretisation& discretisation, int boundary,
             const MassFlowSettings& settings);

  int boundary() const { return boundary_; }
  const Section& section() const { return section_; }
  const MassFlowState& state() const { return search_.state; }
  const PressureSearch* search_on_device() const { return on_device_.data(); }
  void listen(Listener listener) { listener_ = std::move(listener); }

  // Goes on from a saved state, or else begins afresh. Collective.
  void begin(const MassFlowState* saved, double time, const SolutionViews& input);

  // One of these must precede each evaluation. Collective.
  void observe(double time, const SolutionViews& input);
  void observe_on_device(Instant time, const SolutionViews& input) const;

  // Waits for the device, and learns what it has observed in at most `max_evaluations`.
  void catch_up();
  Index max_evaluations() const { return Index{PressureSearch::log_rows - 1} * law_.interval; }

  // Returns a line for the report of a blow-up if the pressure had moved far, and otherwise "".
  std::string blow_up_advice() const;

  // Ends the run if the pressure has moved far without reaching the flow. Call it between steps.
  void require_reachable() const;

 private:
  void measure(const Evaluation& evaluation, const SolutionViews& input) const;
  void report_rows();

  Device& device_;
  int boundary_;
  Section section_;
  MassFlowLaw law_;
  Surface surface_;
  DeviceTotal flow_;
  PressureSearch search_;
  Buffer<PressureSearch> on_device_;
  Pointwise<MeasureMassFlow> measure_;
  Pointwise<SteerPressure> steer_;
  Listener listener_;
  Index reported_rows_ = 0;
};

MassFlowStates states_of(const std::vector<MassFlowBc>& bcs);

// Each boundary goes on from its saved state, or else begins afresh. Collective.
void resume(std::vector<MassFlowBc>& bcs, const MassFlowStates& saved, double time,
            const SolutionViews& solution);

}  // namespace squall
