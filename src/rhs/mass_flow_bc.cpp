#include "rhs/mass_flow_bc.hpp"

#include "base/text.hpp"

namespace squall {
namespace {

// The search ends when the pressure has risen or fallen by this factor from its first value.
constexpr double max_pressure_ratio = 100;

// PyFR's law is dp/dt = eta (1 - target/m). That has a pole where the gas is at rest, and beyond it
// pushes the wrong way, so a flow of under a fifth of the target counts as that fifth. More
// pressure means less outflow, which settles the sign of eta.
double pressure_rate(const MassFlowSettings& settings, double mean_flow) {
  constexpr double max_shortfall = 5;
  const bool is_ordinary = max_shortfall * mean_flow / settings.target >= 1;
  return std::copysign(settings.gain, settings.target) *
         (1 - (is_ordinary ? settings.target / mean_flow : max_shortfall));
}

}  // namespace

MassFlowBc::MassFlowBc(const Job& job, const Discretisation& discretisation, double gamma,
                       int boundary, const MassFlowSettings& settings)
    : boundary_(boundary),
      settings_(settings),
      integrals_(job, discretisation, gamma, {boundary, settings.rule, {0, 0}}, 1),
      state_{settings.pressure} {}

void MassFlowBc::begin(double time, const SolutionViews& input) {
  state_ = {settings_.pressure};
  observe(time, input);
}

void MassFlowBc::observe(double time, const SolutionViews& input) {
  auto& [intercept, dp_dt, mean_flow, last_time, calls] = state_;
  const bool is_due = calls++ % settings_.interval == 0 || last_time == 0;
  if (time < settings_.start || !is_due) return;
  integrals_.record(input, {});
  const double flow = integrals_.collect(1)[mass_flow];
  if (!std::isfinite(flow)) return;  // The time loop is about to find the blow-up.
  const double earlier = std::exchange(last_time, time);
  if (earlier == 0) {
    mean_flow = flow;
    return;
  }

  mean_flow = settings_.smoothing * flow + (1 - settings_.smoothing) * mean_flow;
  const double pressure = intercept + dp_dt * time;
  const double ratio = pressure / settings_.pressure;
  if (ratio > max_pressure_ratio || ratio < 1 / max_pressure_ratio) lost_pressure_ = pressure;
  dp_dt = lost_pressure_ ? 0 : pressure_rate(settings_, mean_flow);
  // Until the next measurement, the pressure changes by at most half of itself.
  if (const double change = std::abs(dp_dt * (time - earlier)); change > pressure / 2 && change > 0)
    dp_dt *= pressure / 2 / change;
  intercept = pressure - dp_dt * time;
  if (listener_) listener_(time, mean_flow, pressure + dp_dt * (time - earlier));
}

std::string MassFlowBc::blow_up_advice() const {
  const double pressure = state_.intercept + state_.dp_dt * state_.last_time;
  if (std::abs(pressure / settings_.pressure - 1) < 0.1) return {};
  return fmt::format(
      "\nThe mass-flow boundary [{}] had moved its pressure from {:g} to {:.3g}. If that overshot, "
      "lower its eta.",
      excerpt(section().name()), settings_.pressure, pressure);
}

void MassFlowBc::require_reachable() const {
  if (!lost_pressure_) return;
  const Error cause = section().error(
      "mass-flow-rate",
      fmt::format(
          "{:g} was not reached: the pressure has gone from {:g} to {:.3g}, and the flow is "
          "{:.3g}. If the passage is choked, ask for less; if the pressure swings, lower eta",
          settings_.target, settings_.pressure, *lost_pressure_, state_.mean_flow));
  throw SharedError({ExitCode::diverged, cause.what()});
}

void resume(std::vector<MassFlowBc>& bcs, const std::map<int, MassFlowState>& saved, double time,
            const SolutionViews& solution) {
  for (MassFlowBc& bc : bcs) {
    const auto state = saved.find(bc.boundary());
    state != saved.end() ? bc.restore(state->second) : bc.begin(time, solution);
  }
}

}  // namespace squall
