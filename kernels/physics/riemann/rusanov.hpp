// Rusanov's flux, with the wave speed of the mean state, as PyFR defines it:
//   F* = (F_L + F_R)/2 - lambda (U_R - U_L)/2,
//   lambda = sqrt(gamma (p_L + p_R)/(rho_L + rho_R)) + |V_L + V_R|/2.
#pragma once

#include "kernels/physics/euler_flux.hpp"

namespace squall {

template <class T, int Dim>
SQUALL_INLINE State<T, Dim> flux_rusanov(const Gas<T>& gas, const State<T, Dim>& left,
                                         const State<T, Dim>& right, const Vec<T, Dim>& normal) {
  const Primitive<T, Dim> l = gas.primitive(left);
  const Primitive<T, Dim> r = gas.primitive(right);

  // With the normal's length under the root, the normal need not be made a unit vector.
  const Vec<T, Dim> half = T(0.5) * normal;
  const T sound =
      sqrt_ratio(gas.gamma * dot(half, half) * (l.pressure + r.pressure), l.density + r.density);
  const T dissipation = madd(T(0.5), abs(dot(l.velocity, half) + dot(r.velocity, half)), sound);
  return madd(dissipation, left - right, euler_flux(left, l, half) + euler_flux(right, r, half));
}

}  // namespace squall
