// A far field built from the Riemann invariants V +- 2c/(gamma - 1) along the normal. Each comes
// from the side that its wave leaves; entropy and tangential velocity come from upstream. A far
// field that flows in supersonically is upstream whatever the gas inside does.
#pragma once

#include "kernels/physics/gas.hpp"

namespace squall {

template <class T, int Dim>
SQUALL_INLINE Primitive<T, Dim> ghost_characteristic(const Gas<T>& gas,
                                                     const Primitive<T, Dim>& near,
                                                     const Primitive<T, Dim>& far,
                                                     const Vec<T, Dim>& n) {
  const T kappa = T(2) / (gas.gamma - T(1));
  const T v_near = dot(near.velocity, n);
  const T v_far = dot(far.velocity, n);
  const T c_near = gas.sound_speed(near);
  const T c_far = gas.sound_speed(far);

  const auto supersonic = abs(v_far) >= c_far;
  const auto outflow = v_near >= T(0) && v_far > -c_far;
  const T entering = select(supersonic && outflow, v_near - kappa * c_near, v_far - kappa * c_far);
  const T leaving = select(supersonic && !outflow, v_far + kappa * c_far, v_near + kappa * c_near);
  const T v = T(0.5) * (leaving + entering);
  const T c = (leaving - entering) / (T(2) * kappa);

  const Primitive<T, Dim> upstream = select(outflow, near, far);
  const T compression = pow(abs(c) / select(outflow, c_near, c_far), kappa);
  // The compression is capped, because a cold gas would put no limit on it.
  const T density = upstream.density * min(compression, 1 / round_off<T>);
  const Vec<T, Dim> velocity = madd(v - select(outflow, v_near, v_far), n, upstream.velocity);
  return {density, velocity, density * c * c / gas.gamma};
}

}  // namespace squall
