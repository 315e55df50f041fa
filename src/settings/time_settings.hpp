// [solver-time-integrator], read and checked.
#pragma once

#include "config/config.hpp"
#include "kernels/control/pi.hpp"
#include "settings/rk_schemes.hpp"

namespace squall {

enum class ControllerKind { none, pi, cfl, local_cfl, steady };

inline const Choices<ControllerKind> controller_kinds{{{"none", ControllerKind::none},
                                                       {"pi", ControllerKind::pi},
                                                       {"cfl", ControllerKind::cfl},
                                                       {"local-cfl", ControllerKind::local_cfl},
                                                       {"steady", ControllerKind::steady}}};

struct CflSettings {
  double number;
  int interval;   // The stable dt is estimated once in this number of steps.
  int lookahead;  // Up to this number of steps before a target time are given equal dt.

  // A steady run ends when it passes either test. With neither, it takes a fixed number of steps.
  std::optional<double> residual_drop;
  std::optional<double> force_tolerance;
  int residual_interval;

  bool tests_convergence() const { return residual_drop || force_tolerance; }
};

struct TimeSettings {
  Scheme scheme;
  double stability_limit = 0;  // See SchemeFamily.
  double start = 0;  // This is tstart even after a restart, since output times count from it.
  double end = 0;
  double dt = 0;  // With `pi` this is the first dt; with `cfl` it is 0.
  double dt_min = 0;
  double dt_max = 0;
  ControllerKind controller = ControllerKind::none;
  PiSettings pi = {};
  CflSettings cfl = {};

  // Returns the distance within which two times near `time` count as equal. Round-off can add up to
  // as much over a run.
  double tolerance(double time) const { return landing().tolerance.at(time); }

  Landing landing() const;

  // In a steady run each element has its own dt, and the time only counts the iterations.
  bool is_steady() const { return controller == ControllerKind::local_cfl || is_implicit(); }
  bool is_implicit() const { return controller == ControllerKind::steady; }
};

// `epsilon` is the round-off of the run's precision.
TimeSettings read_time_settings(const Section& section, double epsilon, bool is_filtered,
                                std::optional<double> restart_time);

}  // namespace squall
