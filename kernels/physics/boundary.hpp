// The choice of boundary condition.
#pragma once

#include "kernels/physics/boundary/characteristic.hpp"
#include "kernels/physics/boundary/slip_wall.hpp"

namespace squall {

enum class BoundaryType : int { slip_wall, characteristic, supersonic_inflow, supersonic_outflow };

// The state beyond a boundary, which the Riemann solver then meets as it would a neighbour's.
// `given` holds the values of the boundary's section, and `n` is the outward unit normal.
template <class T>
SQUALL_INLINE State<T> ghost_state(BoundaryType type, const Gas<T>& gas, const State<T>& inside,
                                   const Primitive<T>& given, const Vec2<T>& n) {
  switch (type) {
    case BoundaryType::slip_wall: return ghost_slip_wall(inside, n);
    case BoundaryType::characteristic: return ghost_characteristic(gas, inside, given, n);
    case BoundaryType::supersonic_inflow: return gas.conserved(given);
    case BoundaryType::supersonic_outflow: break;
  }
  return inside;
}

}  // namespace squall
