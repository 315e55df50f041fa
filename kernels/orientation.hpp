// How the two sides of a face count its points.
//
// A face has the coordinates (s, t), or only s in two dimensions, and s runs fastest. The far
// side's coordinates are one side's own after a symmetry of the square.
#pragma once

#include "kernels/physics/number.hpp"

namespace squall {

struct Orientation {
  enum : unsigned char { reverses_s = 1, reverses_t = 2, swaps = 4 };

  unsigned char bits = 0;

  static constexpr int count(int dimensions) { return dimensions == 3 ? 8 : 2; }

  // Takes own coordinates to those of the far side, whose ends add up to `span`.
  template <class T>
  constexpr void apply(T& s, T& t, T span) const {
    const T first = (bits & swaps) != 0 ? t : s;
    const T second = (bits & swaps) != 0 ? s : t;
    s = (bits & reverses_s) != 0 ? span - first : first;
    t = (bits & reverses_t) != 0 ? span - second : second;
  }

  // Returns the far side's index of a point, on a face with n points to a line.
  constexpr int facing(int point, int n) const {
    int s = point % n;
    int t = point / n;
    apply(s, t, n - 1);
    return s + n * t;
  }
};

}  // namespace squall
