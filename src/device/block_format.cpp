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
          }};
}

// Returns the shared memory of a block with the entropy filter and the longest perimeter allowed.
int max_shared_bytes(const PatchRequest& request, int elements) {
  const PatchLimits limits = patch_limits(request.shape, elements);
  return with_layout(request.shape, request.order, limits, [&](auto layout) {
    return layout.shared_bytes(value_bytes(request.precision), true, request.is_viscous);
  });
}

int fastest_patch_size(const PatchRequest& request, int shared_bytes) {
  const auto& [shape, order, precision, elements, is_viscous] = request;
  // At higher orders, several blocks must still fit on a multiprocessor.
  if (order > 3) return shape == Shape::quad && (is_viscous || order > 4) ? 16 : 32;
  // Large patches have less perimeter, but a short launch ends more evenly with small ones.
  const bool do_two_fit = 2 * max_shared_bytes(request, 64) <= shared_bytes;
  return elements >= 100'000 && !is_viscous && do_two_fit ? 64 : 32;
}

}  // namespace

std::optional<PatchLimits> block_limits(const PatchRequest& request, int shared_bytes) {
  // With 64 KiB, which every GPU has, only orders from 3 up need patches this small. Their blocks
  // still have the whole warp that the entropy filter needs.
  constexpr int min_elements = 8;
  for (int elements = fastest_patch_size(request, shared_bytes); elements >= min_elements;
       elements /= 2) {
    if (max_shared_bytes(request, elements) <= shared_bytes)
      return patch_limits(request.shape, elements);
  }
  return std::nullopt;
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
