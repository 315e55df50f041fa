// An adiabatic slip wall: the ghost state is the mirror image of the interior one.
#pragma once

#include "kernels/physics/state.hpp"

namespace squall {

template <class T, int Dim>
SQUALL_INLINE State<T, Dim> ghost_slip_wall(const State<T, Dim>& inside, const Vec<T, Dim>& n) {
  const Vec<T, Dim> momentum = madd(T(-2) * dot(inside.momentum(), n), n, inside.momentum());
  return make_state(inside.density(), momentum, inside.energy());
}

}  // namespace squall
