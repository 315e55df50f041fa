// The operators along one line of N solution points, from which those of a tensor-product element
// are made in any dimension.
#pragma once

#include "kernels/patch/operators.hpp"
#include "kernels/physics/state.hpp"

namespace squall {

// V is T, or a pack of them.
template <class T, int N, int Dim, class V = T>
struct LineOperators {
  SQUALL_INLINE static constexpr QuadOperators op() { return {N}; }

  SQUALL_INLINE V constant(int index) const { return V(operators[index]); }
  SQUALL_INLINE V abscissa(int i) const { return constant(op().abscissa(i)); }

  // Returns the state at the end of a line. `value(i)` counts the points from that end.
  template <class Value>
  SQUALL_INLINE State<V, Dim> extrapolate(const Value& value) const {
    State<V, Dim> sum = constant(op().extrapolate(0)) * value(0);
    SQUALL_UNROLL
    for (int i = 1; i < N; ++i) sum = madd(constant(op().extrapolate(i)), value(i), sum);
    return sum;
  }

  SQUALL_INLINE State<V, Dim> extrapolate(const V* nearest, int point_stride,
                                          int variable_stride) const {
    return extrapolate(
        [=](int i) { return load_state<Dim>(nearest + i * point_stride, variable_stride); });
  }

  // Returns one mode of the values along a line.
  SQUALL_INLINE V mode(int degree, const V* first, int point_stride) const {
    V sum(0);
    SQUALL_UNROLL
    for (int i = 0; i < N; ++i)
      sum = madd(constant(op().to_mode(degree, i)), first[i * point_stride], sum);
    return sum;
  }

  // Finds what the fluxes out of the ends of a line add to the derivative along it.
  SQUALL_INLINE void lift(const State<V, Dim>& near, const State<V, Dim>& far,
                          State<V, Dim> (&sums)[N]) const {
    SQUALL_UNROLL
    for (int to = 0; to < N; ++to)
      sums[to] = madd(constant(op().lift(to)), near, constant(op().lift(N - 1 - to)) * far);
  }

  // Finds the corrected derivative of `value(point)` along a line, given the flux out of each end.
  template <class Value>
  SQUALL_INLINE void differentiate(const State<V, Dim>& near, const State<V, Dim>& far,
                                   const Value& value, State<V, Dim> (&sums)[N]) const {
    lift(near, far, sums);
    SQUALL_UNROLL
    for (int from = 0; from < N; ++from) {
      const State<V, Dim> input = value(from);
      SQUALL_UNROLL
      for (int to = 0; to < N; ++to)
        sums[to] = madd(constant(op().divergence(to, from)), input, sums[to]);
    }
  }

  const T* operators;
};

}  // namespace squall
