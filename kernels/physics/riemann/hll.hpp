// The HLL flux (Toro, Riemann Solvers and Numerical Methods, 3rd ed., section 10.3), with wave
// speeds that bound those of each side and of the Roe average.
#pragma once

#include "kernels/physics/riemann/problem.hpp"
#include "kernels/physics/riemann/roe_average.hpp"

namespace squall {

// Returns [fast F_L - slow F_R + fast slow jump]/(fast - slow), for slow <= 0 <= fast.
template <class T, int Dim>
SQUALL_INLINE State<T, Dim> two_wave_flux(const T& slow, const T& fast,
                                          const State<T, Dim>& left_flux,
                                          const State<T, Dim>& right_flux,
                                          const State<T, Dim>& jump) {
  return reciprocal(fast - slow) * madd(fast, madd(slow, jump, left_flux), -slow * right_flux);
}

template <class T, int Dim>
SQUALL_INLINE State<T, Dim> flux_hll(const Gas<T>& gas, const State<T, Dim>& left,
                                     const State<T, Dim>& right, const Vec<T, Dim>& normal) {
  const auto [area, n, l, r, v_left, v_right] = RiemannProblem<T, Dim>(gas, left, right, normal);
  const RoeAverage<T, Dim> roe = roe_average(gas, left, l, right, r);
  const T v_roe = dot(roe.velocity, n);
  const T slow = min(min(v_roe - roe.sound_speed, v_left - gas.sound_speed(l)), T(0));
  const T fast = max(max(v_roe + roe.sound_speed, v_right + gas.sound_speed(r)), T(0));
  return area *
         two_wave_flux(slow, fast, euler_flux(left, l, n), euler_flux(right, r, n), right - left);
}

}  // namespace squall
