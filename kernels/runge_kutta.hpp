// How a Runge-Kutta stage combines its registers with the increment h k, k being the time
// derivative of its input.
//
// No form scales a whole state: weights such as 1/3 and 2/3 do not sum to one in floating point,
// and would leak mass at every step.
#pragma once

#include "kernels/clock.hpp"

namespace squall {

enum class Update : int {
  none,        // no derivative is taken: the stage only publishes the traces of its input
  rhs,         // output = h k
  from_input,  // output = input + w h k
  from_base,   // output = base + w h k
  convex,      // output = base + w (input - base + h k)
  rk4_stage3,  // output = base + w h k, and extra = ((extra - base) + 2 (input - output))/3
  rk4_stage4,  // output = input + (extra + w h k)
  start_sum,   // output = base + w h k, and extra = base + w' h k
  add_to_sum,  // output = base + w h k, and extra += w' h k

  // With an error estimate, `extra` holds the last stage's increment: output = input + w h k +
  // w' extra, then extra = h k. The estimate takes two increments at a time, e h k + e' extra.
  embedded_first,  // the first stage, which has no `extra`
  embedded_skip,   // leaves the error alone
  embedded_set,    // sets it
  embedded_add,    // adds to it
  embedded_last,   // adds to it, and measures it against `base` and the output
};

constexpr bool reads_base(Update update) {
  using enum Update;
  return update == from_base || update == convex || update == rk4_stage3 || update == start_sum ||
         update == add_to_sum || update == embedded_last;
}

constexpr bool reads_extra(Update update) {
  using enum Update;
  return update == rk4_stage3 || update == rk4_stage4 || update == add_to_sum ||
         update > embedded_first;
}

constexpr bool writes_extra(Update update) {
  using enum Update;
  return update == rk4_stage3 || (update >= start_sum && update < embedded_last);
}

constexpr bool uses_error(Update update) {
  return update >= Update::embedded_set;
}

template <class T>
struct ErrorEstimate {
  T* values;  // null in a run without one
  T weight;
  T extra_weight;
  T absolute_tolerance;
  T relative_tolerance;
  bool is_uniform;
  double* parts;  // what each of the workers on each element has found
};

// One stage on one block of elements. Any of the registers may be the same array.
template <class T>
struct StageRegisters {
  Update update;
  T weight;
  T extra_weight;
  const T* input;
  const T* base;
  T* extra;
  T* output;
  const T* source;  // if there is one: what it adds to k
  const Clock* clock;
  const double* local_dt;  // [place], if the elements take steps of their own
  ErrorEstimate<T> error;

  SQUALL_INLINE T dt(Index storage_index) const {
    return static_cast<T>(local_dt != nullptr ? local_dt[storage_index] : clock->dt);
  }

  SQUALL_INLINE bool measures_error() const {
    return error.values != nullptr && update == Update::embedded_last;
  }
};

}  // namespace squall
