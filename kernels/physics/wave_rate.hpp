// How fast signals cross an element, which limits the time step.
#pragma once

#include "kernels/physics/gas.hpp"

namespace squall {

// The rate is the sum over the reference coordinates of |g.v| + c |g|, where g is the coordinate's
// gradient.
template <class T, int Dim>
SQUALL_INLINE T wave_rate(const Gas<T>& gas, const State<T, Dim>& u, const Tensor<T, Dim>& g) {
  const Primitive<T, Dim> w = gas.primitive(u);
  return madd(gas.sound_speed(w),
              sum_over_axes<Dim>([&](int i) { return positive_sqrt(dot(g[i], g[i])); }),
              sum_over_axes<Dim>([&](int i) { return abs(dot(g[i], w.velocity)); }));
}

}  // namespace squall
