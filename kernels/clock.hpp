// Time as kernels see it. It lives in device memory, so that recorded steps can be replayed.
#pragma once

#include "kernels/physics/vec.hpp"

namespace squall {

struct Clock {
  double time;  // The step starts at this time.
  double dt;
};

// An instant is the fraction `value` of a clock's dt or, without a clock, the time `value` itself.
struct Instant {
  const Clock* clock;
  double value;

  SQUALL_INLINE double time() const {
    return clock != nullptr ? clock->time + value * clock->dt : value;
  }
};

struct SetClock {
  Clock* clock;
  Instant instant;
  double dt;

  SQUALL_INLINE void operator()(Index /*unused*/) const { *clock = {instant.time(), dt}; }
};

// A sample has a time, and a row in its plugin's buffer. Its dt is the time since the last sample.
struct Sample {
  Clock clock;
  Index row;
};

// A moment is a sample that the device keeps or, without one, the sample `value` itself.
struct Moment {
  const Sample* kept;
  Sample value;

  SQUALL_INLINE Index row() const { return kept != nullptr ? kept->row : value.row; }
  SQUALL_INLINE double dt() const { return kept != nullptr ? kept->clock.dt : value.clock.dt; }
  SQUALL_INLINE Instant instant() const {
    return kept != nullptr ? Instant{&kept->clock, 0} : Instant{nullptr, value.clock.time};
  }
};

// Locates the row of a moment in a buffer. Without a stride, there is only one row.
struct Row {
  Index stride = 0;
  Moment moment = {};

  SQUALL_INLINE Index offset() const { return stride == 0 ? 0 : moment.row() * stride; }
};

struct RowPointer {
  double* in_first_row;
  Row row = {};

  SQUALL_INLINE double* get() const { return in_first_row + row.offset(); }
  SQUALL_INLINE RowPointer operator+(Index count) const { return {in_first_row + count, row}; }
};

}  // namespace squall
