// The flux of the Euler equations.
#pragma once

#include "kernels/physics/gas.hpp"

namespace squall {

// F(u).n for a direction n of any length; `w` holds the primitive variables of `u`.
template <class T>
SQUALL_INLINE State<T> euler_flux(const State<T>& u, const Primitive<T>& w, const Vec2<T>& n) {
  const T speed = dot(w.velocity, n);
  return make_state(speed * u.density(), madd(speed, u.momentum(), w.pressure * n),
                    speed * (u.energy() + w.pressure));
}

}  // namespace squall
