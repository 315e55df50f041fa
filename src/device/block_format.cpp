#include "device/block_format.hpp"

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
          },
          layout.members()};
}

}  // namespace

PatchLimits block_limits(Shape shape, int order, int elements) {
  // Large patches have less perimeter, but a short launch ends more evenly with small ones.
  if (order <= 3) return patch_limits(shape, elements < 100'000 ? 32 : 64);
  // At higher orders, several blocks must still fit on a multiprocessor.
  return patch_limits(shape, shape == Shape::quad && order > 4 ? 16 : 32);
}

PatchFormat block_format(Shape shape, int order, PatchLimits limits) {
  if (shape == Shape::quad) return format_of(QuadBlockLayout{order + 1, limits});
  return format_of(TriBlockLayout{order + 1, limits});
}

BlockShape block_shape(Shape shape, int order, Precision precision, PatchLimits limits,
                       bool filtered) {
  const auto of = [&](auto layout) {
    return BlockShape{layout.threads(), layout.shared_bytes(value_bytes(precision), filtered)};
  };
  return shape == Shape::quad ? of(QuadBlockLayout{order + 1, limits})
                              : of(TriBlockLayout{order + 1, limits});
}

int block_registers(Shape shape, int order, Precision precision) {
  const int words = value_bytes(precision) / 4;
  const int held = shape == Shape::quad ? variable_count * (order + 1) : point_count(shape, order);
  return std::min(255, shape == Shape::quad ? (2 * held + 24) * words
                                            : std::max(3 * held * words + 20, 32 * words));
}

}  // namespace squall
