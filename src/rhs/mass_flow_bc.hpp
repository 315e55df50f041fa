// Steers the pressure of a char-riem-inv-mass-flow boundary towards a rate of flow.
#pragma once

#include <optional>

#include <map>
#include "analysis/surface_integrals.hpp"
#include "settings/boundary_settings.hpp"

namespace squall {

// In the order of its record in a solution file.
struct MassFlowState {
  double intercept = 0;
  double dp_dt = 0;
  double mean_flow = 0;
  double last_time = 0;  // 0 until there has been a measurement at another time
  std::int64_t calls = 0;
};

// The pressure is a + b t. Every so many evaluations the line is bent, but keeps its value there,
// so ghost states that have been made for that evaluation still hold.
class MassFlowBc {
 public:
  using Listener = std::function<void(double time, double mean_flow, double pressure)>;

  MassFlowBc(const Job& job, const Discretisation& discretisation, double gamma, int boundary,
             const MassFlowSettings& settings);

  int boundary() const { return boundary_; }
  const Section& section() const { return settings_.section; }
  const MassFlowState& state() const { return state_; }
  void restore(const MassFlowState& state) { state_ = state; }
  void listen(Listener listener) { listener_ = std::move(listener); }

  // At a fresh start, and before each evaluation. Collective.
  void begin(double time, const SolutionViews& input);
  void observe(double time, const SolutionViews& input);

  // A line to add to the report of a divergence, if the pressure had moved far; else empty.
  std::string blow_up_advice() const;

  // Between steps: ends the run if the pressure has gone far and not found the flow.
  void require_reachable() const;

 private:
  int boundary_;
  MassFlowSettings settings_;
  SurfaceIntegrals integrals_;
  MassFlowState state_;
  std::optional<double> lost_pressure_;  // at which the search was given up
  Listener listener_;
};

// Each boundary goes on from the state that was saved under its number, or else begins afresh.
// Collective.
void resume(std::vector<MassFlowBc>& bcs, const std::map<int, MassFlowState>& saved, double time,
            const SolutionViews& solution);

}  // namespace squall
