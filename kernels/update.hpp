// Carries out a stage's Update on the values that one worker holds.
#pragma once

#include "kernels/runge_kutta.hpp"

namespace squall {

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
