// The kinds of face that kernels tell apart, and the inviscid flux through each.
#pragma once

#include "kernels/physics/boundary.hpp"
#include "kernels/physics/riemann.hpp"

namespace squall {

enum class FaceKind : unsigned char { interior, open, slip_wall, adiabatic_wall, isothermal_wall };

constexpr FaceKind face_kind(BoundaryType type) {
  switch (type) {
    case BoundaryType::slip_wall: return FaceKind::slip_wall;
    case BoundaryType::adiabatic_wall: return FaceKind::adiabatic_wall;
    case BoundaryType::isothermal_wall: return FaceKind::isothermal_wall;
    default: return FaceKind::open;
  }
}

// Of one face, or of one in each lane.
template <class Mask>
struct FaceTraits {
  Mask is_boundary, is_wall, is_no_slip, is_isothermal;
  bool any_no_slip;
};

SQUALL_INLINE FaceTraits<bool> traits_of(FaceKind kind) {
  const bool is_no_slip = kind >= FaceKind::adiabatic_wall;
  return {kind >= FaceKind::open, kind >= FaceKind::slip_wall, is_no_slip,
          kind >= FaceKind::isothermal_wall, is_no_slip};
}

// The ghost of an isothermal wall has the interior's density, but another pressure. Every flux but
// Rusanov's would answer that jump with a flow of mass, so such a wall always takes Rusanov's.
template <class T, class Mask>
SQUALL_INLINE State<T> inviscid_flux(RiemannSettings riemann, const Gas<T>& gas,
                                     const State<T>& left, const State<T>& right,
                                     const Vec2<T>& normal, const FaceTraits<Mask>& face) {
  const State<T> flux = riemann_flux(riemann, gas, left, right, normal);
  if (riemann.solver == RiemannSolver::rusanov || !face.any_no_slip) return flux;
  return select(face.is_isothermal, flux_rusanov(gas, left, right, normal), flux);
}

}  // namespace squall
