#include "device/block_format.hpp"

#include "kernels/fused_gpu/layouts.hpp"

namespace squall {
namespace {

template <class Work>
auto with_layout(Shape shape, int order, PatchLimits limits, const Work& work) {
  return shape == Shape::quad ? work(QuadBlockLayout{order + 1, limits})
                              : work(TriBlockLayout{order + 1, limits});
}

template <class Layout>
PatchFormat format_of(Layout layout) {
  return {layout.limits,
          [=](int index_in_patch, int variable, int point) {
            return index_in_patch * layout.element_stride() + layout.state(variable, point);
          },
          [=](int index_in_patch, int component, int point) {
            return index_in_patch * layout.element_stride() + layout.metric(component, point);
          },
          layout.workers_per_element()};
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
  return with_layout(shape, order, limits, [](auto layout) { return format_of(layout); });
}

BlockShape block_shape(const PatchKernelSpec& spec) {
  const int bytes = value_bytes(spec.precision);
  const KernelFeatures& has = spec.features;
  return with_layout(spec.shape, spec.order, spec.limits, [&](auto layout) {
    return BlockShape{layout.threads(),
                      spec.features.is_gradient_pass
                          ? layout.gradient_pass_shared_bytes(bytes)
                          : layout.shared_bytes(bytes, has.has_filter, has.is_viscous)};
  });
}

int max_shared_bytes(const PatchRequest& request) {
  return with_layout(request.shape, request.order, block_limits(request), [&](auto layout) {
    return layout.shared_bytes(value_bytes(request.precision), true, request.is_viscous);
  });
}

int block_registers(const PatchKernelSpec& spec) {
  const int words = value_bytes(spec.precision) / 4;
  const bool is_quad = spec.shape == Shape::quad;
  const int held =
      is_quad ? variable_count * (spec.order + 1) : point_count(spec.shape, spec.order);
  const int inviscid =
      is_quad ? (2 * held + 24) * words : std::max(3 * held * words + 20, 32 * words);
  const int viscous = !spec.features.is_viscous                   ? 0
                      : spec.features.is_gradient_pass && is_quad ? 8
                                                                  : 28;
  return std::min(255, inviscid + viscous * words);
}

}  // namespace squall
