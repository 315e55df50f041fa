// The HLL flux (Toro, Riemann Solvers and Numerical Methods, 3rd ed., section 10.3), with wave
// speeds that bound those of each side and of the Roe average.
#pragma once

#include "kernels/physics/riemann/problem.hpp"
#include "kernels/physics/riemann/roe_average.hpp"

namespace squall {

// [fast F_L - slow F_R + fast slow jump]/(fast - slow), for slow <= 0 <= fast
template <class T>
SQUALL_INLINE State<T> two_wave_flux(const T& slow, const T& fast, const State<T>& left_flux,
                                     const State<T>& right_flux, const State<T>& jump) {
  return reciprocal(fast - slow) * madd(fast, madd(slow, jump, left_flux), -slow * right_flux);
}

template <class T>
SQUALL_INLINE State<T> flux_hll(const Gas<T>& gas, const State<T>& left, const State<T>& right,
                                const Vec2<T>& normal) {
  const auto [area, n, l, r, v_left, v_right] = RiemannProblem<T>(gas, left, right, normal);
  const RoeAverage<T> roe = roe_average(gas, left, l, right, r);
  const T v_roe = dot(roe.velocity, n);
  const T slow = min(min(v_roe - roe.sound_speed, v_left - gas.sound_speed(l)), T(0));
  const T fast = max(max(v_roe + roe.sound_speed, v_right + gas.sound_speed(r)), T(0));
  return area *
         two_wave_flux(slow, fast, euler_flux(left, l, n), euler_flux(right, r, n), right - left);
}

}  // namespace squall
