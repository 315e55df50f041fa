// controller = pi: dt is as large as an error estimate allows (Hairer and Wanner, Solving Ordinary
// Differential Equations II, section IV.2).
#pragma once

#include "kernels/control/progress.hpp"
#include "kernels/control/total.hpp"

namespace squall {

struct PiSettings {
  double absolute_tolerance;
  double relative_tolerance;
  bool is_uniform;
  double safety;
  double min_factor;
  double max_factor;
  // Each step scales dt by safety * error^exponent * (previous error)^memory_exponent.
  double exponent;
  double memory_exponent;
};

struct PiLaw {
  PiSettings pi;
  double dt_min;
  double dt_max;
  double degrees_of_freedom;
  Landing landing;

  SQUALL_INLINE void plan(Progress& now) const {
    now.plan(landing, max(min(now.next_dt, dt_max), dt_min));
  }

  SQUALL_INLINE double error(const ReproducibleSum& squares) const {
    const double norm = sqrt(pi.is_uniform ? squares.max_abs : squares.sum() / degrees_of_freedom);
    return isfinite(norm) ? norm : 100;
  }

  SQUALL_INLINE double factor(double error, double last_error) const {
    const double wanted =
        pi.safety * positive_pow(error, pi.exponent) * positive_pow(last_error, pi.memory_exponent);
    return min(max(wanted, pi.min_factor), pi.max_factor);
  }
};

// Accepts or rejects an attempt, and plans the next. The kernel takes one warp.
//
// A graph's addresses cannot depend on the verdict, so the proposal always changes places with the
// solution. The step after a rejection undoes that. It has dt = 0 and runs only its last stage,
// which finds the old solution as its own proposal, and publishes it.
struct JudgeAttempt {
  static constexpr bool is_brief = true;

  PiLaw law;
  Total squares;
  Ledger ledger;

  SQUALL_INLINE void operator()(Index lane) const {
    Progress now = *ledger.progress;
    if (now.is_running == 0) return lane == 0 ? ledger.clear_cues() : void();
    const double error = now.is_rejected ? 0 : law.error(squares.take(static_cast<int>(lane)));
    sync_warp();
    if (lane > 0) return;

    if (now.is_rejected) {
      now.is_rejected = false;
      ++now.undoings;
    } else {
      judge(now, error);
    }
    law.plan(now);
    if (now.is_rejected) now.clock.dt = 0;
    now.is_advancing = now.is_rejected ? 0 : now.is_running;
    *ledger.progress = now;
  }

  SQUALL_INLINE void judge(Progress& now, double error) const {
    // This floor keeps a flow at rest from dividing by zero.
    const double floored = max(error, 1e-100);
    // As in PyFR, the next dt grows from this one, even if this one was cut to land on the target.
    const auto [time, dt] = now.clock;
    now.next_dt = dt * law.factor(floored, now.last_error);
    ledger.record(now, error < 1, error);
    if (error < 1) {
      now.last_error = floored;
    } else if (dt <= law.dt_min || time + now.next_dt == time) {
      now.fail(dt);
    }
  }
};

}  // namespace squall
