// Steers the pressure of a char-riem-inv-mass-flow boundary towards a rate of flow.
#pragma once

#include <optional>

#include <map>
#include "analysis/surface_integrals.hpp"
#include "settings/boundary_settings.hpp"

namespace squall {

// The members are in the order of the state's record in a solution file.
struct MassFlowState {
  double intercept = 0;
  double dp_dt = 0;
  double mean_flow = 0;
  double last_time = 0;  // This is 0 until there has been a measurement at a time other than 0.
  std::int64_t calls = 0;
};

// The pressure is a + b t. Every `interval` evaluations the line is bent, but keeps its value
// there, so ghost states that have been made for that evaluation still hold.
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

  // Call `begin` at a fresh start, and `observe` before each evaluation. Collective.
  void begin(double time, const SolutionViews& input);
  void observe(double time, const SolutionViews& input);

  // Returns a line for the report of a blow-up if the pressure had moved far, and otherwise "".
  std::string blow_up_advice() const;

  // Ends the run if the pressure has moved far without reaching the flow. Call it between steps.
  void require_reachable() const;

 private:
  int boundary_;
  MassFlowSettings settings_;
  SurfaceIntegrals integrals_;
  MassFlowState state_;
  std::optional<double> lost_pressure_;  // The search was given up at this pressure.
  Listener listener_;
};

// Each boundary goes on from the state that was saved under its number, or else begins afresh.
// Collective.
void resume(std::vector<MassFlowBc>& bcs, const std::map<int, MassFlowState>& saved, double time,
            const SolutionViews& solution);

}  // namespace squall
