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
  slope,       // output = h k
  step,        // output = input + w h k
  advance,     // output = base + w h k
  blend,       // output = base + w (input - base + h k)
  fold,        // output = base + w h k, and extra = ((extra - base) + 2 (input - output))/3
  unfold,      // output = input + (extra + w h k)
  accumulate,  // output = base + w h k, and extra = base + w' h k
  collect,     // output = base + w h k, and extra += w' h k

  // With an error estimate, `extra` holds the last stage's increment: output = input + w h k +
  // w' extra, then extra = h k. The estimate takes two increments at a time, e h k + e' extra.
  open,         // the first stage, which has no `extra`
  carry,        // leaves the error alone
  carry_first,  // sets it
  carry_next,   // adds to it
  close,        // adds to it, and measures it against `base` and the output
};

constexpr bool reads_base(Update update) {
  using enum Update;
  return update == advance || update == blend || update == fold || update == accumulate ||
         update == collect || update == close;
}

constexpr bool reads_extra(Update update) {
  using enum Update;
  return update == fold || update == unfold || update == collect || update > open;
}

constexpr bool writes_extra(Update update) {
  using enum Update;
  return update == fold || (update >= accumulate && update < close);
}

constexpr bool uses_error(Update update) {
  return update >= Update::carry_first;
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
  const double* local_steps;  // [place], if the elements take steps of their own
  ErrorEstimate<T> error;

  SQUALL_INLINE T step(Index place) const {
    return static_cast<T>(local_steps != nullptr ? local_steps[place] : clock->step);
  }

  SQUALL_INLINE bool measures_error() const {
    return error.values != nullptr && update == Update::close;
  }
};

}  // namespace squall
