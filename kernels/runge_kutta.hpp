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

// The squares of the error at some values, in units of the tolerance.
template <class V>
struct ErrorNorm {
  V sum = V(0);
  V greatest = V(0);

  // Either is NaN if any value is.
  SQUALL_INLINE V result(bool is_uniform) const {
    return is_uniform ? madd(V(0), sum, greatest) : sum;
  }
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

// Some values in each register, at first, first + stride, ... V is T, or a pack of neighbouring Ts.
template <class V, class T, int Count>
struct RegisterValues {
  const StageRegisters<T>& stage;
  Index first;
  Index stride;
  V (&value)[Count];  // the input on entry, and the output on return
  V (&increment)[Count];

  SQUALL_INLINE void update(const V& h, ErrorNorm<V>& norm) const {
    using enum Update;
    if (stage.source != nullptr) {
      SQUALL_UNROLL
      for (int i = 0; i < Count; ++i) increment[i] = madd(h, at(stage.source, i), increment[i]);
    }
    if (stage.update == slope) return update_as<slope>();
    if (stage.error.values != nullptr) {
      switch (stage.update) {
        case open: return carry_as<open>(norm);
        case carry: return carry_as<carry>(norm);
        case carry_first: return carry_as<carry_first>(norm);
        case carry_next: return carry_as<carry_next>(norm);
        default: return carry_as<close>(norm);
      }
    }
    switch (stage.update) {
      case advance: return update_as<advance>();
      case blend: return update_as<blend>();
      case fold: return update_as<fold>();
      case unfold: return update_as<unfold>();
      case accumulate: return update_as<accumulate>();
      case collect: return update_as<collect>();
      default: return update_as<step>();
    }
  }

  SQUALL_INLINE const V& at(const T* values, int i) const {
    return *reinterpret_cast<const V*>(values + first + i * stride);
  }

  // Registers may alias, so a store would hold back every later load: stores come last.
  SQUALL_INLINE void store(T* values, const V (&results)[Count]) const {
    SQUALL_UNROLL
    for (int i = 0; i < Count; ++i) *reinterpret_cast<V*>(values + first + i * stride) = results[i];
  }

  template <Update Form>
  SQUALL_INLINE void update_as() const {
    const V w(stage.weight);
    V extra[Count];
    SQUALL_UNROLL
    for (int i = 0; i < Count; ++i) {
      const V input = value[i];
      const V base = reads_base(Form) ? at(stage.base, i) : input;
      extra[i] = reads_extra(Form) ? at(stage.extra, i) : base;

      if constexpr (Form == Update::slope) {
        value[i] = increment[i];
      } else if constexpr (Form == Update::blend) {
        value[i] = madd(w, (input - base) + increment[i], base);
      } else if constexpr (Form == Update::unfold) {
        value[i] = input + madd(w, increment[i], extra[i]);
      } else {
        value[i] = madd(w, increment[i], base);
      }

      if constexpr (Form == Update::fold) {
        extra[i] = madd(V(2), input - value[i], extra[i] - base) * V(T(1.0 / 3));
      } else if constexpr (writes_extra(Form)) {
        extra[i] = madd(V(stage.extra_weight), increment[i], extra[i]);
      }
    }
    store(stage.output, value);
    if constexpr (writes_extra(Form)) store(stage.extra, extra);
  }

  template <Update Form>
  SQUALL_INLINE void carry_as(ErrorNorm<V>& norm) const {
    const ErrorEstimate<T>& estimate = stage.error;
    V error[Count];
    SQUALL_UNROLL
    for (int i = 0; i < Count; ++i) {
      const V last = reads_extra(Form) ? at(stage.extra, i) : V(0);
      value[i] = value[i] + madd(V(stage.weight), increment[i], V(stage.extra_weight) * last);
      error[i] = madd(V(estimate.weight), increment[i], V(estimate.extra_weight) * last);
      if constexpr (Form > Update::carry_first) error[i] = error[i] + at(estimate.values, i);
      if constexpr (Form == Update::close) {
        const V size = max(abs(at(stage.base, i)), abs(value[i]));
        const V ratio = error[i] * reciprocal(madd(V(estimate.relative_tolerance), size,
                                                   V(estimate.absolute_tolerance)));
        norm.sum = madd(ratio, ratio, norm.sum);
        norm.greatest = max(norm.greatest, ratio * ratio);
      }
    }
    store(stage.output, value);
    if constexpr (writes_extra(Form)) store(stage.extra, increment);
    if constexpr (writes_extra(Form) && uses_error(Form)) store(estimate.values, error);
  }
};

template <class V, class T, int Count>
SQUALL_INLINE void update_registers(const StageRegisters<T>& stage, Index first, Index stride,
                                    const V& step, V (&value)[Count], V (&increment)[Count],
                                    ErrorNorm<V>& norm) {
  RegisterValues<V, T, Count>{stage, first, stride, value, increment}.update(step, norm);
}

}  // namespace squall
