// No-slip walls. The ghost's velocity is the interior one reflected about the wall's own.
#pragma once

#include "kernels/physics/viscous_flux.hpp"

namespace squall {

template <class T>
SQUALL_INLINE State<T> ghost_adiabatic_wall(const State<T>& inside) {
  return make_state(inside.density(), T(-1) * inside.momentum(), inside.energy());
}

// `wall` has the wall's velocity, and the pressure of its temperature at unit density.
template <class T>
SQUALL_INLINE Primitive<T> ghost_isothermal_wall(const Primitive<T>& inside,
                                                 const Primitive<T>& wall) {
  return {inside.density, T(2) * wall.velocity - inside.velocity, inside.density * wall.pressure};
}

// The state at either kind of wall.
template <class T>
SQUALL_INLINE State<T> wall_state(const Gas<T>& gas, const State<T>& inside,
                                  const State<T>& ghost) {
  const Primitive<T> far = gas.primitive(ghost);
  return gas.conserved(
      {far.density, T(0.5) * (gas.primitive(inside).velocity + far.velocity), far.pressure});
}

// Takes the heat flux along the unit normal out of the gradient of E.
template <class T>
SQUALL_INLINE StateAndGradient<T> insulated(StateAndGradient<T> wall, const Vec2<T>& n) {
  const T heat = dot(specific_gradients(wall).of_energy, n);
  wall.gradient.x[3] = madd(-heat, n.x, wall.gradient.x[3]);
  wall.gradient.y[3] = madd(-heat, n.y, wall.gradient.y[3]);
  return wall;
}

}  // namespace squall
