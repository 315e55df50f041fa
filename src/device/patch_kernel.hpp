// What the solver and a device agree on about a fused kernel.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <vector>

#include "element/shape.hpp"
#include "kernels/patch/element_form.hpp"
#include "kernels/patch/features.hpp"
#include "kernels/patch/limits.hpp"

namespace squall {

enum class Precision { single, double_ };

constexpr int value_bytes(Precision precision) {
  return precision == Precision::single ? 4 : 8;
}

template <class T>
inline constexpr Precision precision_of = sizeof(T) == 4 ? Precision::single : Precision::double_;

// Allows twice the perimeter of a square of quadrilaterals or of a rhombus of triangles, but no
// more than a GPU's threads take in one round. The limit depends on no mesh, so neither do the
// kernels. That of hexahedra is no limit.
inline PatchLimits patch_limits(const ElementForm& form, int elements) {
  if (form.is_hexahedron()) return {elements, form.faces * elements};
  const double side = std::sqrt(form.faces == 4 ? elements : elements / 2);
  return {elements, std::min(8 * static_cast<int>(side), std::max(elements, 24))};
}

// A request describes a rank's elements of one shape.
struct PatchRequest {
  ElementForm form;
  Precision precision;
  int elements;
  bool is_viscous;
};

struct PatchFormat {
  // An offset within a patch is a term in `index_in_patch` plus a term in the other two arguments.
  using Offset = std::function<int(int index_in_patch, int component, int point)>;

  PatchLimits limits{1, max_faces};
  Offset state;
  Offset metric;
};

// The kernel takes PatchArguments, and may assume that their values agree with this specification.
struct PatchKernelSpec {
  ElementForm form;
  Precision precision;
  PatchLimits limits;
  std::vector<double> operators;
  KernelFeatures features;
  bool is_guarded = false;  // Only then may a launch have a guard.
};

}  // namespace squall
