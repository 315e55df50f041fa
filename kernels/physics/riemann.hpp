// The choice of Riemann solver.
#pragma once

#include "kernels/physics/riemann/hllc.hpp"
#include "kernels/physics/riemann/rusanov.hpp"

namespace squall {

enum class RiemannSolver : int { rusanov, hllc };

// Calls work(flux) with the solver's function, so that a loop need not ask at every point.
//
// flux(gas, left, right, normal) goes from left to right through a face. `normal` points out of the
// left element, and its length, by which the flux is scaled, is the face's length per unit of
// reference length.
template <class Work>
SQUALL_INLINE auto with_riemann_solver(RiemannSolver solver, const Work& work) {
  switch (solver) {
    case RiemannSolver::hllc: return work([](const auto&... face) { return flux_hllc(face...); });
    case RiemannSolver::rusanov: break;
  }
  return work([](const auto&... face) { return flux_rusanov(face...); });
}

template <class T>
SQUALL_INLINE State<T> riemann_flux(RiemannSolver solver, const Gas<T>& gas, const State<T>& left,
                                    const State<T>& right, const Vec2<T>& normal) {
  return with_riemann_solver(solver,
                             [&](const auto& flux) { return flux(gas, left, right, normal); });
}

}  // namespace squall
