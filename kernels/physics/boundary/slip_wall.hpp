// An adiabatic slip wall: the ghost state is the mirror image of the interior one.
#pragma once

#include "kernels/physics/artificial_viscosity.hpp"

namespace squall {

template <class T, int Dim>
SQUALL_INLINE State<T, Dim> ghost_slip_wall(const State<T, Dim>& inside, const Vec<T, Dim>& n) {
  const Vec<T, Dim> momentum = madd(T(-2) * dot(inside.momentum(), n), n, inside.momentum());
  return make_state(inside.density(), momentum, inside.energy());
}

// With the mirror image as its common solution, a wall is stable only if it resists a normal
// velocity with a stress of C (2 mu + rho epsilon)/2 per unit of it, where C is the constant of the
// element's trace inequality. The Riemann solver supplies rho c, which is too little for a thin
// element. Returns a state and a gradient whose diffusive flux is the rest, and carries no energy.
template <class T, int Dim>
SQUALL_INLINE StateAndGradient<T, Dim> slip_wall_resistance(
    const Gas<T>& gas, const Diffusion<T>& diffusion, const T* epsilon, const State<T, Dim>& mirror,
    const Vec<T, Dim>& n, T trace_constant) {
  constexpr auto half_with_margin = T(0.6);
  const Primitive<T, Dim> w = gas.primitive(mirror);
  const T nu = diffusion.viscosity.at(w.pressure / ((gas.gamma - 1) * w.density)) / w.density;
  const T artificial = diffusion.has_artificial ? *epsilon : 0;
  const T lack = half_with_margin * trace_constant * (2 * nu + artificial) - gas.sound_speed(w);
  const Vec<T, Dim> normal_momentum = dot(mirror.momentum(), n) * n;
  const State<T, Dim> derivative = make_state(
      T(0), (lack > 0 ? lack / (T(4.0 / 3) * nu + artificial) : 0) * normal_momentum, T(0));
  return {make_state(mirror.density(), mirror.momentum() - normal_momentum,
                     mirror.energy() - dot(w.velocity, normal_momentum) / 2),
          make_vec<Dim>([&](int axis) SQUALL_INLINE_LAMBDA { return n[axis] * derivative; })};
}

}  // namespace squall
