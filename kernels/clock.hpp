// Time as kernels see it. It lives in device memory, so that recorded steps can be replayed.
#pragma once

#include "kernels/physics/vec2.hpp"

namespace squall {

struct Clock {
  double time;  // at the start of the step
  double step;
};

struct SetClock {
  Clock* clock;
  Clock value;

  SQUALL_INLINE void operator()(Index /*unused*/) const { *clock = value; }
};

struct TickClock {
  Clock* clock;

  SQUALL_INLINE void operator()(Index /*unused*/) const { clock->time += clock->step; }
};

// For a kernel that evaluates expressions in x, y and t at a fraction of the step.
struct FieldArguments {
  const Vec2<double>* positions;
  const Clock* clock;
  double fraction;
  void* values;  // [point][output]

  SQUALL_INLINE double time() const { return clock->time + fraction * clock->step; }
};

}  // namespace squall
