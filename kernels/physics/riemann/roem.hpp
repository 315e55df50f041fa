// The RoeM flux (Kim, Kim, Rho and Hong, J. Comput. Phys. 185 (2003), 342-374), whose pressure
// sensor here sees only the flux point itself.
#pragma once

#include "kernels/physics/riemann/hll.hpp"

namespace squall {

template <class T, int Dim>
SQUALL_INLINE State<T, Dim> flux_roem(const Gas<T>& gas, const State<T, Dim>& left,
                                      const State<T, Dim>& right, const Vec<T, Dim>& normal) {
  const auto [area, n, l, r, v_left, v_right] = RiemannProblem<T, Dim>(gas, left, right, normal);
  const RoeAverage<T, Dim> roe = roe_average(gas, left, l, right, r);
  const T v = dot(roe.velocity, n);
  const T c = roe.sound_speed;
  const T slow = min(min(v, v_left) - c, T(0));
  const T fast = max(max(v, v_right) + c, T(0));

  const T inverse_c = reciprocal(c);
  const T mach = madd(abs(v), inverse_c, T(1e-15));
  const T pressure_ratio = l.pressure * reciprocal(r.pressure);
  const T f = positive_pow(mach, T(1) - min(pressure_ratio, reciprocal(pressure_ratio)));

  // `jump` is the jump in (rho, rho v, rho H), and `contact` is the part that the contact carries.
  const T dp = r.pressure - l.pressure;
  State<T, Dim> jump = right - left;
  jump[State<T, Dim>::energy_index] = jump.energy() + dp;
  const T dh = (right.energy() + r.pressure) * reciprocal(r.density) -
               (left.energy() + l.pressure) * reciprocal(l.density);
  const Vec<T, Dim> shear = madd(v_left - v_right, n, r.velocity - l.velocity);
  const State<T, Dim> contact =
      madd(madd(-f * dp, inverse_c * inverse_c, jump.density()),
           make_state(T(1), roe.velocity, roe.enthalpy), roe.density * make_state(T(0), shear, dh));

  return area * two_wave_flux(slow, fast, euler_flux(left, l, n), euler_flux(right, r, n),
                              madd(-f * reciprocal(T(1) + mach), contact, jump));
}

}  // namespace squall
