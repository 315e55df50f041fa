// Time as kernels see it. It lives in device memory, so that recorded steps can be replayed.
#pragma once

#include "kernels/physics/vec.hpp"

namespace squall {

struct Clock {
  double time;  // The step starts at this time.
  double dt;
};

struct SetClock {
  Clock* clock;
  Clock value;

  SQUALL_INLINE void operator()(Index /*unused*/) const { *clock = value; }
};

struct TickClock {
  Clock* clock;

  SQUALL_INLINE void operator()(Index /*unused*/) const { clock->time += clock->dt; }
};

// An instant is the fraction `value` of a clock's dt or, without a clock, the time `value` itself.
struct Instant {
  const Clock* clock;
  double value;

  SQUALL_INLINE double time() const {
    return clock != nullptr ? clock->time + value * clock->dt : value;
  }
};

}  // namespace squall
