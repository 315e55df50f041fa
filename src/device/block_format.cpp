#include "device/block_format.hpp"

#include <cmath>

#include "kernels/fused/quad_block.hpp"
#include "kernels/fused/tri_block.hpp"

namespace squall {
namespace {

template <class Layout>
PatchFormat format_of(Layout layout) {
  return {layout.limits,
          [=](int place, int variable, int point) {
            return place * layout.element_stride() + layout.state(variable, point);
          },
          [=](int place, int component, int point) {
            return place * layout.element_stride() + layout.metric(component, point);
          }};
}

}  // namespace

PatchLimits block_limits(Shape shape, int order, Precision /*precision*/, int /*elements*/) {
  const bool quad = shape == Shape::quad;
  int size = quad ? (order <= 4 ? 32 : 16) : (order <= 3 ? 64 : 32);
  // Half as much again as the perimeter of a square of quadrilaterals or a rhombus of triangles.
  const int perimeter = 2 * static_cast<int>(std::ceil(3 * std::sqrt(quad ? size : size / 2)));
  return {size, perimeter};
}

PatchFormat block_format(Shape shape, int order, PatchLimits limits) {
  if (shape == Shape::quad) return format_of(QuadBlockLayout{order + 1, limits});
  return format_of(TriBlockLayout{order + 1, limits});
}

BlockShape block_shape(Shape shape, int order, Precision precision, PatchLimits limits) {
  const auto of = [&](auto layout) {
    return BlockShape{layout.threads(), layout.shared_bytes(value_bytes(precision))};
  };
  return shape == Shape::quad ? of(QuadBlockLayout{order + 1, limits})
                              : of(TriBlockLayout{order + 1, limits});
}

int block_registers(Shape shape, int order, Precision precision) {
  const int words = value_bytes(precision) / 4;
  const int held = shape == Shape::quad ? variable_count * (order + 1) : point_count(shape, order);
  return std::min(255, 3 * held * words + 20);
}

}  // namespace squall
