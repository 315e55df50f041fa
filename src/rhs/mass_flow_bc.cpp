#include "rhs/mass_flow_bc.hpp"

#include "base/text.hpp"

namespace squall {

MassFlowBc::MassFlowBc(const Job& job, const Discretisation& discretisation, int boundary,
                       const MassFlowSettings& settings)
    : device_(job.device()),
      boundary_(boundary),
      section_(settings.section),
      law_(settings.law),
      surface_(device_, discretisation, boundary, settings.rule),
      flow_(job),
      search_{{law_.pressure}},
      on_device_(device_, 1),
      measure_(device_, discretisation.dimensions()),
      steer_(device_) {}

void MassFlowBc::begin(const MassFlowState* saved, double time, const SolutionViews& input) {
  flow_.connect();
  search_ = {saved != nullptr ? *saved : MassFlowState{law_.pressure}};
  reported_rows_ = 0;
  if (saved == nullptr) observe(time, input);
  on_device_.upload({search_});
}

void MassFlowBc::observe(double time, const SolutionViews& input) {
  const bool is_due = law_.is_due(search_.state, time);
  ++search_.state.calls;
  if (!is_due) return;
  measure({}, input);
  law_.steer(search_, time, flow_.take().sum());
  on_device_.upload({search_});
  report_rows();
}

void MassFlowBc::observe_on_device(Instant time, const SolutionViews& input) const {
  const Evaluation evaluation{law_, on_device_.data(), time};
  measure(evaluation, input);
  steer_({evaluation, flow_.total()}, device_.warp_size());
}

void MassFlowBc::catch_up() {
  search_ = on_device_.download(1).front();
  report_rows();
}

void MassFlowBc::measure(const Evaluation& evaluation, const SolutionViews& input) const {
  measure_({evaluation, surface_.probe().view(input), surface_.points(), flow_.accumulator()},
           surface_.size());
}

void MassFlowBc::report_rows() {
  for (; reported_rows_ < search_.rows; ++reported_rows_) {
    const auto [time, mean_flow, pressure] = search_.log[reported_rows_ % PressureSearch::log_rows];
    if (listener_) listener_(time, mean_flow, pressure);
  }
}

std::string MassFlowBc::blow_up_advice() const {
  const double pressure = state().pressure(state().last_time);
  if (std::abs(pressure / law_.pressure - 1) < 0.1) return {};
  return fmt::format(
      "\nThe mass-flow boundary [{}] had moved its pressure from {:g} to {:.3g}. If that overshot, "
      "lower its eta.",
      excerpt(section().name()), law_.pressure, pressure);
}

void MassFlowBc::require_reachable() const {
  if (!search_.is_lost) return;
  const Error cause = section().error(
      "mass-flow-rate",
      fmt::format(
          "{:g} was not reached: the pressure has gone from {:g} to {:.3g}, and the flow is "
          "{:.3g}. If the passage is choked, ask for less; if the pressure swings, lower eta",
          law_.target, law_.pressure, search_.lost_pressure, state().mean_flow));
  throw SharedError({ExitCode::diverged, cause.what()});
}

MassFlowStates states_of(const std::vector<MassFlowBc>& bcs) {
  MassFlowStates states;
  for (const MassFlowBc& bc : bcs) states[bc.boundary()] = bc.state();
  return states;
}

void resume(std::vector<MassFlowBc>& bcs, const MassFlowStates& saved, double time,
            const SolutionViews& solution) {
  for (MassFlowBc& bc : bcs) {
    const auto state = saved.find(bc.boundary());
    bc.begin(state != saved.end() ? &state->second : nullptr, time, solution);
  }
}

}  // namespace squall
