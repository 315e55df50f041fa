// How steps are cut so that a run lands on a target time. The host and the device agree to the bit.
#pragma once

#include "kernels/physics/number.hpp"

namespace squall {

// Two times count as equal within `absolute`, or within `relative` of the time or of the start.
struct TimeTolerance {
  double absolute;
  double relative;
  double start;

  SQUALL_INLINE double at(double time) const {
    return max(absolute, relative * max(abs(start), abs(time)));
  }
};

struct StepPlan {
  double dt;
  bool is_whole;  // The step has the dt that was wanted.
  bool lands;
};

struct Landing {
  TimeTolerance tolerance;
  int margin;  // This many steps before the target share what is left equally.

  // A step may be stretched a little, so that round-off leaves no sliver.
  SQUALL_INLINE StepPlan plan(double time, double target, double dt) const {
    const double slack = min(tolerance.at(time), 1e-3 * dt);
    if (target - time > margin * dt + slack) return {dt, true, false};
    const double left = margin == 1 ? 1 : max(1.0, ceil((target - time - slack) / dt));
    return {(target - time) / left, false, left == 1};
  }
};

}  // namespace squall
