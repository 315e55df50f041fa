// How fast signals cross an element, which limits the time step.
#pragma once

#include "kernels/physics/gas.hpp"

namespace squall {

// The sum over the reference coordinates of |g.v| + c |g|, g being the coordinate's gradient.
template <class T>
SQUALL_INLINE T wave_rate(const Gas<T>& gas, const State<T>& u, const Vec2<T>& grad_xi,
                          const Vec2<T>& grad_eta) {
  const Primitive<T> w = gas.primitive(u);
  return madd(gas.sound_speed(w),
              positive_sqrt(dot(grad_xi, grad_xi)) + positive_sqrt(dot(grad_eta, grad_eta)),
              abs(dot(grad_xi, w.velocity)) + abs(dot(grad_eta, w.velocity)));
}

}  // namespace squall
