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

PatchLimits block_limits(const PatchRequest& request) {
  const auto& [shape, order, precision, elements, is_viscous] = request;
  // Large patches have less perimeter, but a short launch ends more evenly with small ones.
  if (order <= 3) return patch_limits(shape, elements < 100'000 || is_viscous ? 32 : 64);
  // At higher orders, several blocks must still fit on a multiprocessor.
  return patch_limits(shape, shape == Shape::quad && order > (is_viscous ? 3 : 4) ? 16 : 32);
}

PatchFormat block_format(Shape shape, int order, PatchLimits limits) {
  if (shape == Shape::quad) return format_of(QuadBlockLayout{order + 1, limits});
  return format_of(TriBlockLayout{order + 1, limits});
}

BlockShape block_shape(Shape shape, int order, Precision precision, PatchLimits limits,
                       bool filtered, bool viscous) {
  const auto of = [&](auto layout) {
    return BlockShape{layout.threads(),
                      layout.shared_bytes(value_bytes(precision), filtered, viscous)};
  };
  return shape == Shape::quad ? of(QuadBlockLayout{order + 1, limits})
                              : of(TriBlockLayout{order + 1, limits});
}

int block_registers(const PatchKernelSpec& spec) {
  const int words = value_bytes(spec.precision) / 4;
  const bool is_quad = spec.shape == Shape::quad;
  const int held =
      is_quad ? variable_count * (spec.order + 1) : point_count(spec.shape, spec.order);
  const int inviscid =
      is_quad ? (2 * held + 24) * words : std::max(3 * held * words + 20, 32 * words);
  return std::min(255, inviscid + (spec.features.viscous ? 28 * words : 0));
}

}  // namespace squall
