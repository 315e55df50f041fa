// How a char-riem-inv-mass-flow boundary steers its pressure towards a rate of flow.
//
// The pressure is a + b t. Every `interval` evaluations the line is bent, but keeps its value
// there, so ghost states that have been made for that evaluation still hold.
#pragma once

#include "kernels/analysis/probe.hpp"
#include "kernels/control/total.hpp"

namespace squall {

// The members are in the order of the state's record in a solution file.
struct MassFlowState {
  double intercept = 0;
  double dp_dt = 0;
  double mean_flow = 0;
  double last_time = 0;  // This is 0 until there has been a measurement at a time other than 0.
  Index calls = 0;

  SQUALL_INLINE double pressure(double time) const { return intercept + dp_dt * time; }
};

// A search is the state, and what the host has yet to hear of.
struct PressureSearch {
  static constexpr int log_rows = 256;

  struct Row {
    double time;
    double mean_flow;
    double pressure;
  };

  MassFlowState state;
  bool is_lost = false;
  double lost_pressure = 0;  // The search was given up at this pressure.
  Index rows = 0;
  Row log[log_rows] = {};  // The log is a ring.
};

struct MassFlowLaw {
  double pressure;  // The boundary starts with this pressure.
  double target;
  double smoothing;
  double gain;
  double start;
  int interval;  // The flow is measured once in this number of evaluations.

  SQUALL_INLINE bool is_due(const MassFlowState& state, double time) const {
    return time >= start && (state.calls % interval == 0 || state.last_time == 0);
  }

  SQUALL_INLINE void steer(PressureSearch& search, double time, double flow) const {
    if (!isfinite(flow)) return;  // The time loop is about to find the blow-up.
    MassFlowState& state = search.state;
    const double earlier = state.last_time;
    state.last_time = time;
    state.mean_flow = earlier == 0 ? flow : smoothing * flow + (1 - smoothing) * state.mean_flow;
    if (earlier == 0) return;

    // The search ends when the pressure has risen or fallen by this factor from its first value.
    constexpr double max_ratio = 100;
    const double now = state.pressure(time);
    if (now / pressure > max_ratio || now / pressure < 1 / max_ratio) {
      search.is_lost = true;
      search.lost_pressure = now;
    }
    state.dp_dt = search.is_lost ? 0 : pressure_rate(state.mean_flow);
    // Until the next measurement, the pressure changes by at most half of itself.
    if (const double change = abs(state.dp_dt * (time - earlier)); change > now / 2 && change > 0)
      state.dp_dt *= now / 2 / change;
    state.intercept = now - state.dp_dt * time;
    search.log[search.rows++ % PressureSearch::log_rows] = {time, state.mean_flow,
                                                            now + state.dp_dt * (time - earlier)};
  }

  // PyFR's law is dp/dt = eta (1 - target/m). That has a pole where the gas is at rest, and beyond
  // it pushes the wrong way, so a flow of under a fifth of the target counts as that fifth. More
  // pressure means less outflow, which settles the sign of eta.
  SQUALL_INLINE double pressure_rate(double mean_flow) const {
    constexpr double max_shortfall = 5;
    const bool is_ordinary = max_shortfall * mean_flow / target >= 1;
    return (target < 0 ? -abs(gain) : abs(gain)) *
           (1 - (is_ordinary ? target / mean_flow : max_shortfall));
  }
};

// An evaluation at which the device must find out for itself whether a measurement is due.
struct Evaluation {
  MassFlowLaw law;
  PressureSearch* search;  // If this is null, the host has found that one is due.
  Instant time;

  SQUALL_INLINE bool is_due() const {
    return search == nullptr || law.is_due(search->state, time.time());
  }
};

// Adds up the mass flow through a boundary. The kernel takes a point.
struct MeasureMassFlow {
  Evaluation evaluation;
  ProbeView probe;
  const SurfacePoint* points;
  Accumulator* flow;

  template <int Dim>
  SQUALL_INLINE void at(Index i) const {
    if (evaluation.is_due())
      flow->add(ReproducibleSum::of(
          dot(probe.state<Dim>(i).momentum(), vec_cast<double, Dim>(points[i].area))));
  }
};

// Counts an evaluation, and acts on its measurement if there was one. The kernel takes one warp.
struct SteerPressure {
  static constexpr bool is_brief = true;

  Evaluation evaluation;
  Total flow;

  SQUALL_INLINE void operator()(Index lane) const {
    const auto& [law, search, time] = evaluation;
    const bool is_due = evaluation.is_due();
    const double measured = is_due ? flow.take(static_cast<int>(lane)).sum() : 0;
    sync_warp();
    if (lane > 0) return;
    ++search->state.calls;
    if (is_due) law.steer(*search, time.time(), measured);
  }
};

// Sets the pressure at a boundary's points.
template <class T>
struct SetPressure {
  T* values;  // [point][primitive variable]
  int variables;
  const PressureSearch* search;
  Instant instant;

  SQUALL_INLINE void operator()(Index i) const {
    values[variables * (i + 1) - 1] = static_cast<T>(search->state.pressure(instant.time()));
  }
};

}  // namespace squall
