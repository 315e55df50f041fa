// What the solver and a device agree on about a fused kernel.
#pragma once

#include <cmath>
#include <functional>
#include <vector>

#include "element/shape.hpp"
#include "kernels/fused/patch.hpp"

namespace squall {

enum class Precision { single, double_ };

constexpr int value_bytes(Precision precision) {
  return precision == Precision::single ? 4 : 8;
}

template <class T>
inline constexpr Precision precision_of = sizeof(T) == 4 ? Precision::single : Precision::double_;

// Allows twice the perimeter of a square of quadrilaterals or of a rhombus of triangles.
inline PatchLimits patch_limits(Shape shape, int elements) {
  const double side = std::sqrt(shape == Shape::quad ? elements : elements / 2);
  return {elements, 8 * static_cast<int>(side)};
}

struct PatchFormat {
  // An offset within a patch. It is the sum of a term in the place and a term in the other two.
  using Offset = std::function<int(int place, int component, int point)>;

  PatchLimits limits{1, most_faces};
  Offset state;
  Offset metric;
};

// The kernel takes PatchArguments. It may count on what is said here of their values.
struct PatchKernelSpec {
  Shape shape;
  int order;
  Precision precision;
  PatchLimits limits;
  std::vector<double> operators;
  bool aligned;  // a quadrilateral's flux points are the ends of its lines of solution points
  RiemannSolver riemann_solver;
  bool has_boundaries;
  bool has_slabs;
};

}  // namespace squall
