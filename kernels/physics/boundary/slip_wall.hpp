// An adiabatic slip wall: the ghost state is the mirror image of the interior one.
#pragma once

#include "kernels/physics/state.hpp"

namespace squall {

template <class T>
SQUALL_INLINE State<T> ghost_slip_wall(const State<T>& inside, const Vec2<T>& n) {
  const Vec2<T> momentum = madd(T(-2) * dot(inside.momentum(), n), n, inside.momentum());
  return make_state(inside.density(), momentum, inside.energy());
}

}  // namespace squall
