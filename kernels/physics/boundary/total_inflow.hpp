// A subsonic inlet fed by a reservoir, whose gas expands isentropically to the pressure inside.
#pragma once

#include "kernels/physics/gas.hpp"

namespace squall {

// The reservoir's `velocity` is the unit vector along which its gas enters.
template <class T, int Dim>
SQUALL_INLINE Primitive<T, Dim> ghost_total_inflow(const Gas<T>& gas, const T& pressure,
                                                   const Primitive<T, Dim>& reservoir) {
  const T exponent = (gas.gamma - T(1)) / gas.gamma;
  const T ratio = pressure / reservoir.pressure;
  const T cooling = min(T(1), positive_pow(ratio, exponent));
  const T enthalpy = reservoir.pressure / (exponent * reservoir.density);
  const T speed = sqrt(T(2) * enthalpy * (T(1) - cooling));
  return {reservoir.density * ratio / cooling, speed * reservoir.velocity, pressure};
}

}  // namespace squall
