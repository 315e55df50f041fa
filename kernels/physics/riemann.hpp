// The choice of Riemann solver.
#pragma once

#include "kernels/physics/riemann/hllc.hpp"
#include "kernels/physics/riemann/rusanov.hpp"

namespace squall {

enum class RiemannSolver : int { rusanov, hllc };

// The flux from left to right through a face. `normal` points out of the left element, and its
// length, by which the flux is scaled, is the face's length per unit of reference length.
template <class T>
SQUALL_INLINE State<T> riemann_flux(RiemannSolver solver, const Gas<T>& gas, const State<T>& left,
                                    const State<T>& right, const Vec2<T>& normal) {
  switch (solver) {
    case RiemannSolver::hllc: return flux_hllc(gas, left, right, normal);
    case RiemannSolver::rusanov: break;
  }
  return flux_rusanov(gas, left, right, normal);
}

}  // namespace squall
