// The kinds of face that kernels tell apart.
#pragma once

#include "kernels/physics/choices.hpp"
#include "kernels/physics/number.hpp"

namespace squall {

enum class FaceKind : unsigned char { interior, open, slip_wall, adiabatic_wall, isothermal_wall };

struct BoundaryTraits {
  FaceKind kind;
  bool keeps_gradient;  // Without the gradient, the viscous flux through the boundary is zero.
};

// There is no default case, so the compiler asks for the row of a new boundary condition.
SQUALL_INLINE constexpr BoundaryTraits traits_of(BoundaryType type) {
  using enum BoundaryType;
  switch (type) {
    case slip_wall: return {FaceKind::slip_wall, false};
    case adiabatic_wall: return {FaceKind::adiabatic_wall, true};
    case isothermal_wall: return {FaceKind::isothermal_wall, true};
    case supersonic_outflow:
    case total_inflow: return {FaceKind::open, true};
    case characteristic:
    case supersonic_inflow:
    case subsonic_inflow:
    case subsonic_outflow: break;
  }
  return {FaceKind::open, false};
}

// Describes one face or, with SIMD masks, one face in each lane.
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

}  // namespace squall
