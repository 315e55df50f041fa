#include "solver/mass_flow.hpp"

#include "config/expression.hpp"

namespace squall {

MassFlowSettings::MassFlowSettings(const Section& section, const Settings& settings)
    : section(section),
      pressure(evaluate_constant(section, "p")),
      target(evaluate_constant(section, "mass-flow-rate")),
      smoothing(evaluate_constant(section, "alpha")),
      gain(evaluate_constant(section, "eta")),
      start(section.real("tstart", "0.0")),
      interval(section.count("nsteps", "100")),
      rule(read_surface_rule(section, settings)) {
  if (smoothing <= 0 || smoothing > 1) {
    throw section.error("alpha", "is the weight of each new measurement, above 0 and at most 1");
  }
}

MassFlowControl::MassFlowControl(const Job& job, const Discretisation& discretisation, double gamma,
                                 int boundary, const MassFlowSettings& settings)
    : boundary_(boundary),
      settings_(settings),
      integrals_(job, discretisation, gamma, {boundary, settings.rule, {0, 0}}, 1),
      state_{settings.pressure} {}

void MassFlowControl::observe(double time, const SolutionViews& input) {
  auto& [intercept, slope, mean_flow, last_time, calls] = state_;
  const bool is_due = calls++ % settings_.interval == 0 || last_time == 0;
  if (time < settings_.start || !is_due) return;
  integrals_.record(input, 0);
  const double flow = integrals_.collect(1)[mass_flow];
  const double earlier = std::exchange(last_time, time);
  if (earlier == 0) {
    mean_flow = flow;
    return;
  }

  mean_flow = settings_.smoothing * flow + (1 - settings_.smoothing) * mean_flow;
  const double pressure = intercept + slope * time;
  slope = mean_flow != 0 ? settings_.gain * (1 - settings_.target / mean_flow) : 0;
  intercept = pressure - slope * time;
  if (listener_) listener_(time, mean_flow, pressure + slope * (time - earlier));
}

}  // namespace squall
