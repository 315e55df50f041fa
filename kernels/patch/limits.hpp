// The size of a patch, which fixes the length of each of its tables.
#pragma once

namespace squall {

struct PatchLimits {
  int elements;
  int perimeter;

  // Returns the maximum number of faces, each of which joins two sides.
  constexpr int faces(int element_faces) const {
    return (element_faces * elements + perimeter) / 2;
  }
  constexpr int sides(int element_faces) const { return element_faces * elements + perimeter; }
};

}  // namespace squall
