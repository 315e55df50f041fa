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
  step,        // output = input + w h k
  advance,     // output = base + w h k
  blend,       // output = base + w (input - base + h k)
  fold,        // output = base + w h k, and extra = ((extra - base) + 2 (input - output))/3
  unfold,      // output = input + (extra + w h k)
  accumulate,  // output = base + w h k, and extra = base + w' h k
};

constexpr bool reads_base(Update update) {
  return update != Update::none && update != Update::step && update != Update::unfold;
}

constexpr bool reads_extra(Update update) {
  return update == Update::fold || update == Update::unfold;
}

constexpr bool writes_extra(Update update) {
  return update == Update::fold || update == Update::accumulate;
}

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
  const Clock* clock;
};

namespace detail {

template <Update Form, int Count, class V, class T>
SQUALL_INLINE void update_as(const StageRegisters<T>& stage, Index first, Index stride,
                             V (&value)[Count], const V (&increment)[Count]) {
  const V w(stage.weight);
  V extra[Count];

  // Registers may alias, so a store would hold back every later load: load everything first.
  SQUALL_UNROLL
  for (int i = 0; i < Count; ++i) {
    const V input = value[i];
    const V base =
        reads_base(Form) ? *reinterpret_cast<const V*>(stage.base + first + i * stride) : input;
    if constexpr (reads_extra(Form)) {
      extra[i] = *reinterpret_cast<const V*>(stage.extra + first + i * stride);
    }

    if constexpr (Form == Update::blend) {
      value[i] = madd(w, (input - base) + increment[i], base);
    } else if constexpr (Form == Update::unfold) {
      value[i] = input + madd(w, increment[i], extra[i]);
    } else {
      value[i] = madd(w, increment[i], base);
    }

    if constexpr (Form == Update::fold) {
      extra[i] = madd(V(2), input - value[i], extra[i] - base) * V(T(1.0 / 3));
    } else if constexpr (Form == Update::accumulate) {
      extra[i] = madd(V(stage.extra_weight), increment[i], base);
    }
  }

  SQUALL_UNROLL
  for (int i = 0; i < Count; ++i) {
    *reinterpret_cast<V*>(stage.output + first + i * stride) = value[i];
    if constexpr (writes_extra(Form)) {
      *reinterpret_cast<V*>(stage.extra + first + i * stride) = extra[i];
    }
  }
}

}  // namespace detail

// Updates the values at first, first + stride, ... in the registers. `value` holds the input on
// entry and the output on return. V is T, or a pack of neighbouring Ts.
template <int Count, class V, class T>
SQUALL_INLINE void update_registers(const StageRegisters<T>& stage, Index first, Index stride,
                                    V (&value)[Count], const V (&increment)[Count]) {
  using detail::update_as;
  switch (stage.update) {
    case Update::none: return;
    case Update::step: return update_as<Update::step>(stage, first, stride, value, increment);
    case Update::advance: return update_as<Update::advance>(stage, first, stride, value, increment);
    case Update::blend: return update_as<Update::blend>(stage, first, stride, value, increment);
    case Update::fold: return update_as<Update::fold>(stage, first, stride, value, increment);
    case Update::unfold: return update_as<Update::unfold>(stage, first, stride, value, increment);
    case Update::accumulate:
      return update_as<Update::accumulate>(stage, first, stride, value, increment);
  }
}

}  // namespace squall
