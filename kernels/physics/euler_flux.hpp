// The flux of the Euler equations.
#pragma once

#include "kernels/physics/gas.hpp"

namespace squall {

// Returns F(u).n for a direction n of any length; `w` holds the primitive variables of `u`.
template <class T, int Dim>
SQUALL_INLINE State<T, Dim> euler_flux(const State<T, Dim>& u, const Primitive<T, Dim>& w,
                                       const Vec<T, Dim>& n) {
  const T speed = dot(w.velocity, n);
  return make_state(speed * u.density(), madd(speed, u.momentum(), w.pressure * n),
                    speed * (u.energy() + w.pressure));
}

}  // namespace squall
