// controller = cfl: dt is as large as the fastest wave in the mesh allows.
#pragma once

#include "kernels/control/progress.hpp"
#include "kernels/control/total.hpp"

namespace squall {

struct CflLaw {
  double courant;
  double dt_min;
  double dt_max;
  Landing landing;

  SQUALL_INLINE void estimate(Progress& now, const ReproducibleSum& rates) const {
    const double dt = courant / rates.max_abs;
    if (!(dt >= dt_min) || now.clock.time + dt == now.clock.time) return now.fail(dt);
    now.next_dt = min(dt, dt_max);
  }
};

// Chooses the dt of the step that is about to be taken. The kernel takes one warp.
struct PlanCflStep {
  static constexpr bool is_brief = true;

  CflLaw law;
  Total rates;
  Progress* progress;

  SQUALL_INLINE void operator()(Index lane) const {
    Progress now = *progress;
    if (now.is_running == 0) return;
    if (now.is_estimate_due != 0) law.estimate(now, rates.take(static_cast<int>(lane)));
    if (lane > 0) return;
    if (!now.has_failed) now.plan(law.landing, now.next_dt);
    *progress = now;
  }
};

}  // namespace squall
