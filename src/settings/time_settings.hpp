// [solver-time-integrator], read and checked.
#pragma once

#include "config/config.hpp"
#include "settings/rk_schemes.hpp"

namespace squall {

enum class ControllerKind { none, pi, cfl, local_cfl };

inline const Choices<ControllerKind> controller_kinds{{{"none", ControllerKind::none},
                                                       {"pi", ControllerKind::pi},
                                                       {"cfl", ControllerKind::cfl},
                                                       {"local-cfl", ControllerKind::local_cfl}}};

struct PiSettings {
  double absolute_tolerance;
  double relative_tolerance;
  bool is_uniform;
  double safety;
  double min_factor;
  double max_factor;
  double exponent;  // of the error, and of the last one
  double memory_exponent;
};

struct CflSettings {
  double number;
  int interval;                         // steps between estimates
  int lookahead;                        // so many steps before a target, or fewer, are made equal
  std::optional<double> residual_drop;  // none for a fixed number of steps
  int residual_interval;
};

struct TimeSettings {
  Scheme scheme;
  double stability_limit = 0;  // as in SchemeFamily
  double start = 0;            // tstart, also after a restart, because output times count from it
  double end = 0;
  double dt = 0;  // the first with `pi`; none with `cfl`
  double dt_min = 0;
  double dt_max = 0;
  ControllerKind controller = ControllerKind::none;
  PiSettings pi = {};
  CflSettings cfl = {};

  // What is closer than this to `time` is the same time: round-off can add up to as much on the
  // way.
  double tolerance(double time) const;

  // By how much a step may be stretched, so as to land on a time.
  double slack(double time, double step_dt) const {
    return std::min(tolerance(time), 1e-3 * step_dt);
  }
};

// `epsilon` is that of the run's precision.
TimeSettings read_time_settings(const Section& section, double epsilon, bool is_filtered,
                                std::optional<double> restart_time);

}  // namespace squall
