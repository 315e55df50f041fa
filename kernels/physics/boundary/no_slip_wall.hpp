// No-slip walls. The ghost's velocity is the interior one reflected about the wall's own.
#pragma once

#include "kernels/physics/viscous_flux.hpp"

namespace squall {

template <class T, int Dim>
SQUALL_INLINE State<T, Dim> ghost_adiabatic_wall(const State<T, Dim>& inside) {
  return make_state(inside.density(), T(-1) * inside.momentum(), inside.energy());
}

// `wall` has the wall's velocity, and the pressure of its temperature at unit density.
template <class T, int Dim>
SQUALL_INLINE Primitive<T, Dim> ghost_isothermal_wall(const Primitive<T, Dim>& inside,
                                                      const Primitive<T, Dim>& wall) {
  return {inside.density, T(2) * wall.velocity - inside.velocity, inside.density * wall.pressure};
}

// Returns the state on an adiabatic or isothermal wall.
template <class T, int Dim>
SQUALL_INLINE State<T, Dim> wall_state(const Gas<T>& gas, const State<T, Dim>& inside,
                                       const State<T, Dim>& ghost) {
  const Primitive<T, Dim> far = gas.primitive(ghost);
  return gas.conserved(Primitive<T, Dim>{
      far.density, T(0.5) * (gas.primitive(inside).velocity + far.velocity), far.pressure});
}

// Takes the heat flux along the unit normal out of the gradient of E.
template <class T, int Dim>
SQUALL_INLINE StateAndGradient<T, Dim> insulated(const StateAndGradient<T, Dim>& wall,
                                                 const Vec<T, Dim>& n) {
  const T heat = dot(specific_gradients(wall).of_energy, n);
  return {wall.state, make_vec<Dim>([&](int axis) SQUALL_INLINE_LAMBDA {
            const State<T, Dim>& derivative = wall.gradient[axis];
            return make_state(derivative.density(), derivative.momentum(),
                              madd(-heat, n[axis], derivative.energy()));
          })};
}

}  // namespace squall
