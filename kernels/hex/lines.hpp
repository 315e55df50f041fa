// The lines of points in a hexahedron, and the faces at their ends.
#pragma once

#include "kernels/physics/number.hpp"

namespace squall {

struct HexPoint {
  int xi, eta, zeta;

  SQUALL_INLINE static constexpr HexPoint numbered(int point, int n) {
    return {point % n, point / n % n, point / n / n};
  }
};

// A line runs along an axis, and meets the faces at both of its ends in their point (s, t).
struct HexLine {
  int axis, s, t;

  SQUALL_INLINE constexpr HexPoint operator[](int i) const {
    return {axis == 0 ? i : s, axis == 0 ? s : axis == 1 ? i : t, axis == 2 ? i : t};
  }
};

// An end is a face, as the lines see it. The far one lies at +1 on its axis.
struct HexEnd {
  int axis;
  bool is_far;

  SQUALL_INLINE static constexpr HexEnd of(int face) {
    return {face == 2 || face == 4   ? 0
            : face == 1 || face == 3 ? 1
                                     : 2,
            face == 2 || face == 3 || face == 5};
  }
  SQUALL_INLINE constexpr int face() const {
    return is_far ? (axis == 2 ? 5 : 2 + axis) : (axis == 0 ? 4 : 2 - axis);
  }
  // Returns the index along a line of n points of the i-th from this end.
  SQUALL_INLINE constexpr int inwards(int i, int n) const { return is_far ? n - 1 - i : i; }
};

}  // namespace squall
