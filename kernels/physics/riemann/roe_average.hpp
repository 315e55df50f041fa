// Roe's average of two states (Toro, Riemann Solvers and Numerical Methods, 3rd ed., section 11.2).
#pragma once

#include "kernels/physics/gas.hpp"

namespace squall {

template <class T, int Dim = 2>
struct RoeAverage {
  T density;
  Vec<T, Dim> velocity;
  T enthalpy;  // H = (E + p)/rho
  T sound_speed;
};

template <class T, int Dim>
SQUALL_INLINE RoeAverage<T, Dim> roe_average(const Gas<T>& gas, const State<T, Dim>& left,
                                             const Primitive<T, Dim>& l, const State<T, Dim>& right,
                                             const Primitive<T, Dim>& r) {
  // The weight sqrt(rho_L) on a quantity per mass is the weight sqrt(rho_R) on it per volume.
  const T ratio = sqrt_ratio(l.density, r.density);
  const T scale = reciprocal(madd(ratio, r.density, l.density));
  const Vec<T, Dim> velocity = scale * madd(ratio, right.momentum(), left.momentum());
  const T enthalpy = scale * madd(ratio, right.energy() + r.pressure, left.energy() + l.pressure);
  const T static_enthalpy = madd(T(-0.5), dot(velocity, velocity), enthalpy);
  return {ratio * r.density, velocity, enthalpy,
          positive_sqrt((gas.gamma - T(1)) * static_enthalpy)};
}

}  // namespace squall
