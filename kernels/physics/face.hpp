// The kinds of face that kernels tell apart.
#pragma once

#include "kernels/physics/choices.hpp"
#include "kernels/physics/number.hpp"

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

}  // namespace squall
