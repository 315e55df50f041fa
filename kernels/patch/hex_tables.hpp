// The tables that describe patches of hexahedra to a fused kernel.
#pragma once

#include "kernels/metric.hpp"
#include "kernels/orientation.hpp"
#include "kernels/physics/face.hpp"

namespace squall {

// Hexahedra are fused from order 1 up to this one.
inline constexpr int max_fused_hex_order = 6;

// Returns the values that a pass holds at the points of a rule with q to a line: the three fluxes,
// or else the solution with its gradient, and the rows of S if they are curved.
constexpr int hex_rule_values(int q, bool is_gradient_pass, bool can_curve) {
  return q * q * q * (is_gradient_pass ? (can_curve ? 29 : 20) : 15);
}

// A link says what lies across one face of an element.
struct alignas(8) HexLink {
  static constexpr int none = -1;

  // The traces pass through these slots, unless the face lies inside the patch.
  int read_slot;
  int write_slot;
  // Each side that has a weight passes its one-sided flux through a slot, also inside the patch.
  int read_flux;
  int write_flux;
  unsigned char element;  // Inside the patch, this element and this face of it lie across.
  unsigned char face;
  Orientation orientation;
  FaceKind kind;
  bool is_left;
  bool has_curved_normal;  // The left element is curved.
  bool is_curved;          // The link's own element is curved.
};

// An element has its TrilinearMap, and then the LinearNormal of each face. That is the left
// side's, in the element's own coordinates.
struct HexGeometry {
  static constexpr int term(int axes) { return 3 * (axes - 1); }
  static constexpr int normal(int face) {
    return TrilinearMap<double>::components + face * LinearNormal<double>::components;
  }
  static constexpr int components() { return normal(6); }
};

template <class T>
struct HexTables {
  const int* sizes;      // [patch]: the number of elements
  const HexLink* links;  // [patch][face][element]
  const T* geometry;     // [patch][component][element]

  // These have the same meaning as in PatchTables.
  const int* curved_patches;
  const T* curved_normals;  // [curved patch][face][axis][flux point][element]
  const T* curved_metrics;

  // A gradient pass leaves its part of the divergence here, in the layout of a register.
  T* viscous_divergence;
};

}  // namespace squall
