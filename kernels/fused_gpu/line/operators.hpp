// The operators along one line of N solution points, from which those of a tensor-product element
// are made in any dimension.
#pragma once

#include "kernels/patch/operators.hpp"
#include "kernels/physics/state.hpp"

namespace squall {

template <class T, int N, int Dim>
struct LineOperators {
  SQUALL_INLINE static constexpr QuadOperators op() { return {N}; }

  SQUALL_INLINE T abscissa(int i) const { return operators[op().abscissa(i)]; }

  // Returns the state at the end of a line whose points, from that end, are `point_stride` apart.
  SQUALL_INLINE State<T, Dim> extrapolate(const T* nearest, int point_stride,
                                          int variable_stride) const {
    State<T, Dim> sum = operators[op().extrapolate(0)] * load_state<Dim>(nearest, variable_stride);
    SQUALL_UNROLL
    for (int i = 1; i < N; ++i) {
      sum = madd(operators[op().extrapolate(i)],
                 load_state<Dim>(nearest + i * point_stride, variable_stride), sum);
    }
    return sum;
  }

  // Returns one mode of the values along a line.
  SQUALL_INLINE T mode(int degree, const T* first, int point_stride) const {
    T sum = 0;
    SQUALL_UNROLL
    for (int i = 0; i < N; ++i)
      sum = madd(operators[op().to_mode(degree, i)], first[i * point_stride], sum);
    return sum;
  }

  // Finds the corrected derivative of `value(point)` along a line, given the flux out of each end.
  template <class Value>
  SQUALL_INLINE void differentiate(const State<T, Dim>& near, const State<T, Dim>& far,
                                   const Value& value, State<T, Dim> (&sums)[N]) const {
    SQUALL_UNROLL
    for (int to = 0; to < N; ++to)
      sums[to] = madd(operators[op().lift(to)], near, operators[op().lift(N - 1 - to)] * far);
    SQUALL_UNROLL
    for (int from = 0; from < N; ++from) {
      const State<T, Dim> input = value(from);
      SQUALL_UNROLL
      for (int to = 0; to < N; ++to)
        sums[to] = madd(operators[op().divergence(to, from)], input, sums[to]);
    }
  }

  const T* operators;
};

}  // namespace squall
