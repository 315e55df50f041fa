// The HLLC flux (Toro, Riemann Solvers and Numerical Methods, 3rd ed., section 10.4), with outer
// wave speeds that bound those of each side and of the Roe average.
#pragma once

#include "kernels/physics/riemann/problem.hpp"
#include "kernels/physics/riemann/roe_average.hpp"

namespace squall {

template <class T, int Dim>
SQUALL_INLINE State<T, Dim> flux_hllc(const Gas<T>& gas, const State<T, Dim>& left,
                                      const State<T, Dim>& right, const Vec<T, Dim>& normal) {
  const auto [area, n, l, r, v_left, v_right] = RiemannProblem<T, Dim>(gas, left, right, normal);
  const RoeAverage<T, Dim> roe = roe_average(gas, left, l, right, r);
  const T v_roe = dot(roe.velocity, n);
  const T s_left = min(v_roe - roe.sound_speed, v_left - gas.sound_speed(l));
  const T s_right = max(v_roe + roe.sound_speed, v_right + gas.sound_speed(r));
  const T m_left = l.density * (s_left - v_left);
  const T m_right = r.density * (s_right - v_right);
  const T s_star = madd(m_left, v_left, madd(-m_right, v_right, r.pressure - l.pressure)) *
                   reciprocal(m_left - m_right);

  // Only the side of the contact on which the face lies is needed.
  const auto on_left = s_left >= T(0) || s_star >= T(0);
  const State<T, Dim> u = select(on_left, left, right);
  const Primitive<T, Dim> w = select(on_left, l, r);
  const T s = select(on_left, s_left, s_right);
  const T m = select(on_left, m_left, m_right);
  const T s_crossed = select(on_left, min(s_left, T(0)), max(s_right, T(0)));

  // F* = F + s (U* - U), where U* - U = (s* - V)/(s - s*) (rho, rho v + m n, E + p + m s*).
  const State<T, Dim> jump =
      make_state(u.density(), madd(m, n, u.momentum()), madd(m, s_star, u.energy() + w.pressure));
  const T strength = (s_star - select(on_left, v_left, v_right)) * reciprocal(s - s_star);
  return madd(area * s_crossed * strength, jump, euler_flux(u, w, normal));
}

}  // namespace squall
