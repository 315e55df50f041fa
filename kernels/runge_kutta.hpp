// How a stage combines its registers with the increment dt k, k being its input's dU/dt.
//
// No form scales a whole state: weights such as 1/3 and 2/3 do not sum to one in floating point,
// and would leak mass at every step.
#pragma once

#include "kernels/accumulator.hpp"
#include "kernels/clock.hpp"

namespace squall {

enum class Update : int {
  none,        // The stage takes no dU/dt, and only publishes the traces of its input.
  rhs,         // output = dt k
  from_input,  // output = input + w dt k
  from_base,   // output = base + w dt k
  convex,      // output = base + w (input - base + dt k)
  rk4_stage3,  // output = base + w dt k, and extra = ((extra - base) + 2 (input - output))/3
  rk4_stage4,  // output = input + (extra + w dt k)
  start_sum,   // output = base + w dt k, and extra = base + w' dt k
  add_to_sum,  // output = base + w dt k, and extra += w' dt k

  // With an error estimate, `extra` holds the last stage's increment: output = input + w dt k + w'
  // extra, then extra = dt k. The estimate takes two increments at a time, e dt k + e' extra.
  embedded_first,  // The first stage has no `extra` to read.
  embedded_skip,   // The stage leaves the error alone.
  embedded_set,    // The stage sets the error.
  embedded_add,    // The stage adds to the error.
  embedded_last,   // The stage adds to the error, and measures it against `base` and the output.
                   // With dt = 0 it only publishes its input, which undoes a rejected step.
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
  T* values;  // This is null in a run without an error estimate.
  T weight;
  T extra_weight;
  T absolute_tolerance;
  T relative_tolerance;
  bool is_uniform;
  Accumulator* squares;  // Each worker on each element adds its part of the error here.
};

// Describes one stage on the elements of one shape. Any of the registers may be the same array.
template <class T>
struct StageRegisters {
  Update update;
  T weight;
  T extra_weight;
  const T* input;
  const T* base;
  T* extra;
  T* output;
  const T* source;  // The source term is added to k, unless it is null.
  const Clock* clock;
  const double* local_dt;  // [storage index], or null if all elements take the clock's dt
  ErrorEstimate<T> error;

  SQUALL_INLINE T dt(Index storage_index) const {
    return static_cast<T>(local_dt != nullptr ? local_dt[storage_index] : clock->dt);
  }

  SQUALL_INLINE bool measures_error() const {
    return error.values != nullptr && update == Update::embedded_last;
  }
};

}  // namespace squall
