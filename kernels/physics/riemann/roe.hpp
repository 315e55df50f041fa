// Roe's flux (Toro, Riemann Solvers and Numerical Methods, 3rd ed., section 11.2), with Harten's
// entropy fix on the acoustic waves:  F* = (F_L + F_R)/2 - sum |lambda| alpha K/2.
#pragma once

#include "kernels/physics/riemann/problem.hpp"
#include "kernels/physics/riemann/roe_average.hpp"

namespace squall {

template <class T, int Dim>
SQUALL_INLINE State<T, Dim> flux_roe(const Gas<T>& gas, const State<T, Dim>& left,
                                     const State<T, Dim>& right, const Vec<T, Dim>& normal) {
  const RiemannProblem<T, Dim> face(gas, left, right, normal);
  const RoeAverage<T, Dim> roe = roe_average(gas, left, face.l, right, face.r);
  const T v = dot(roe.velocity, face.n);
  const T c = roe.sound_speed;
  const T inverse_c2 = reciprocal(c * c);
  const T dp = face.r.pressure - face.l.pressure;
  const T dv = face.v_right - face.v_left;

  const auto acoustic = [&](const T& wave) {  // `wave` is c or -c.
    constexpr double width = 0.001;
    const T speed = abs(v + wave);
    const T fixed =
        select(speed >= T(width), speed, madd(speed * speed, T(0.5 / width), T(width / 2)));
    const T strength = T(0.5) * inverse_c2 * madd(roe.density * wave, dv, dp);
    return (fixed * strength) *
           make_state(T(1), madd(wave, face.n, roe.velocity), madd(wave, v, roe.enthalpy));
  };
  const Vec<T, Dim> shear = roe.density * madd(-dv, face.n, face.r.velocity - face.l.velocity);
  const State<T, Dim> contact =
      madd(madd(-dp, inverse_c2, face.r.density - face.l.density),
           make_state(T(1), roe.velocity, T(0.5) * dot(roe.velocity, roe.velocity)),
           make_state(T(0), shear, dot(roe.velocity, shear)));
  const State<T, Dim> dissipation = madd(abs(v), contact, acoustic(c) + acoustic(-c));

  const Vec<T, Dim> half = T(0.5) * normal;
  return madd(T(-0.5) * face.area, dissipation,
              euler_flux(left, face.l, half) + euler_flux(right, face.r, half));
}

}  // namespace squall
