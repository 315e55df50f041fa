// The tables that describe patches to a fused kernel.
//
// A face has two *sides*. Within a patch, an element's side has the index face * capacity +
// element; one more index follows for the far side of each perimeter face. Every table has the same
// length for every patch, so that a kernel can start loading without first asking for a size.
#pragma once

#include "kernels/metric.hpp"
#include "kernels/patch/limits.hpp"
#include "kernels/physics/face.hpp"

namespace squall {

// A face is one word, which a thread can load long before it takes it apart. The left side fills a
// whole half of it, or the viscous kernel would need a register that it does not have.
struct PatchFace {
  static constexpr int unused = 0xffff;  // An unused face has this as its left side.

  unsigned bits;

  static constexpr PatchFace between(unsigned left, unsigned right, bool reversed, FaceKind kind) {
    return {left | static_cast<unsigned>(kind) << 16 | (reversed ? 1U << 19 : 0) | right << 20};
  }

  SQUALL_INLINE int left() const { return static_cast<int>(bits & 0xffff); }
  SQUALL_INLINE int right() const { return static_cast<int>(bits >> 20); }
  SQUALL_INLINE FaceKind kind() const { return static_cast<FaceKind>(bits >> 16 & 7); }

  // Returns whether the right side counts its points the other way.
  SQUALL_INLINE bool reversed() const { return (bits & 1U << 19) != 0; }

  SQUALL_INLINE int right_point(int left_point, int points) const {
    return reversed() ? points - 1 - left_point : left_point;
  }
};

struct PerimeterFace {
  static constexpr int unused = -1;

  int read_slot;
  int write_slot;
  int side;  // This is the side of the face that lies in the patch.
};

// Says how many of a patch's first elements and faces a viscous pass must take.
struct alignas(16) PassExtent {
  int publishing_faces;  // The pass publishes the one-sided fluxes of these faces.
  int faces;             // It needs the common solution on these faces.
  int elements;          // It needs the gradient in these elements.
  int read_elements;     // It reads those elements and their neighbours.
};

template <class T>
struct PatchTables {
  const int* sizes;                // [patch]: the number of elements
  const PatchFace* faces;          // [patch][face]
  const PerimeterFace* perimeter;  // [patch][perimeter face]
  const Vec2<T>* normals;          // [patch][face], out of the left element
  const T* straight_maps;          // [patch][component][element]

  // A patch that touches a curved element is a *curved patch*, and stores geometry point by point.
  // Its straight elements still use their maps, or their round-off would depend on their patch.
  const int* curved_patches;  // [patch]: its index among the curved patches, or -1; null if none
  const int* is_curved;       // [patch][element]
  const Vec2<T>* curved_normals;  // [curved patch][face][flux point]
  const T* curved_metrics;        // [curved patch], then as the kernel lays them out

  const PassExtent* pass_extents;  // [patch], for viscous stages

  const T* operators;  // A GPU reads dense operators here, as they are too large to be constants.

  SQUALL_INLINE int curved_patch(Index patch) const {
    return curved_patches != nullptr ? curved_patches[patch] : -1;
  }

  // Returns one normal for each face or, in a curved patch, for each of a face's n flux points.
  SQUALL_INLINE const Vec2<T>* normals_of(Index patch, int curved_patch, int faces, int n) const {
    return curved_patch < 0 ? normals + patch * faces
                            : curved_normals + Index{curved_patch} * faces * n;
  }
};

}  // namespace squall
