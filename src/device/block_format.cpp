#include "device/block_format.hpp"

#include "kernels/fused_gpu/hex_layout.hpp"
#include "kernels/fused_gpu/layouts.hpp"

namespace squall {
namespace {

constexpr int large_part = 100'000;

template <class Work>
auto with_layout(const ElementForm& form, PatchLimits limits, const Work& work,
                 bool can_curve = true) {
  if (form.is_hexahedron())
    return work(HexLayout{form.order + 1, limits.elements, form.rule_line_points(), can_curve});
  return form.is_dense() ? work(DenseLayout{form, limits})
                         : work(LineLayout{form.face_points, limits});
}

// Returns the shared memory of a block with the entropy filter and the longest perimeter allowed.
int max_shared_bytes(const PatchRequest& request, int elements) {
  const PatchLimits limits = patch_limits(request.form, elements);
  return with_layout(request.form, limits, [&](auto layout) {
    const int bytes = value_bytes(request.precision);
    return std::max(layout.shared_bytes(bytes, true, request.is_viscous),
                    request.is_viscous ? layout.gradient_pass_shared_bytes(bytes) : 0);
  });
}

int fastest_patch_size(const PatchRequest& request, int shared_bytes) {
  const auto& [form, precision, elements, is_viscous] = request;
  const auto do_two_fit = [&](int size) {
    return 2 * max_shared_bytes(request, size) <= shared_bytes;
  };
  if (form.is_hexahedron()) {
    // A brick has about 128 lines along each axis, or half as many if a rule takes their room.
    // From order 4 they fill their warps badly, which matters most in a gradient pass.
    const int size = std::array{32, 16, 8, 4, 2, 2}.at(form.order - 1);
    if (is_viscous && form.order >= 4 && do_two_fit(2 * size)) return 2 * size;
    const bool is_halved = form.has_rule() && !do_two_fit(size) && do_two_fit(size / 2);
    return is_halved && size > 2 ? size / 2 : size;
  }
  if (form.is_dense()) return 32;
  // At higher orders, several blocks must still fit on a multiprocessor.
  if (form.order > 3) return form.order == 4 && do_two_fit(32) ? 32 : 16;
  // Large patches have less perimeter, but a short launch ends more evenly with small ones.
  return elements >= large_part && !is_viscous && do_two_fit(64) ? 64 : 32;
}

// Returns the number of values that a thread of a LineElement has in hand at once.
int line_values(const ElementForm& form, const KernelFeatures& has) {
  const int inviscid = 2 * plane_variables * form.face_points + 24;
  if (!has.is_viscous) return inviscid;
  if (has.is_gradient_pass) return inviscid + 8;
  // At order 4, a second block is worth the few values that it makes the first spill.
  return inviscid + (form.order == 4 ? 20 : 28);
}

// Returns the same for a thread that takes a line of a hexahedron.
int hex_values(const ElementForm& form, const KernelFeatures& has) {
  if (has.is_gradient_pass) return form.order <= 3 ? 84 : 128;
  return form.order <= 2 ? 64 : form.order <= 4 ? 84 : 128;
}

// A value takes `words` registers, but the sum of a product takes two in either precision.
int dense_registers(const ElementForm& form, const KernelFeatures& has, int words) {
  const int held = plane_variables * rounds_for(form.points());
  const int for_sums = 2 * held + 24 * (2 - words);
  if (has.is_viscous) return for_sums + words * (2 * held + (has.is_gradient_pass ? 24 : 40));
  // A thread with few points needs fewer, though the tensor cores allow no count below 64. With a
  // rule, a further block is worth a few spills.
  const bool is_light = rounds_for(form.points()) <= (has.has_filter || form.has_rule() ? 1 : 2);
  const int for_stage = for_sums + words * (held + (is_light ? 24 : form.has_rule() ? 28 : 32));
  // An update with an error estimate holds the solution, the increment and the error.
  return std::max(for_stage, has.has_error_estimate ? 3 * held * words + 24 : 0);
}

}  // namespace

std::optional<PatchLimits> block_limits(const PatchRequest& request, int shared_bytes) {
  // A block must have the whole warp that the entropy filter needs. With 64 KiB, which every GPU
  // has, only orders from 3 up need plane patches this small.
  const ElementForm& form = request.form;
  const int min_elements = form.is_hexahedron() ? std::max(2, 16 >> form.order) : 8;
  for (int elements = fastest_patch_size(request, shared_bytes); elements >= min_elements;
       elements /= 2) {
    if (max_shared_bytes(request, elements) <= shared_bytes)
      return patch_limits(request.form, elements);
  }
  return std::nullopt;
}

std::vector<PatchKernelSpec> related_kernels(const PatchKernelSpec& spec, int shared_bytes) {
  std::vector<PatchKernelSpec> related;
  for (const int elements : {1, large_part}) {
    for (const bool is_direct : {false, true}) {
      PatchKernelSpec& other = related.emplace_back(spec);
      other.limits = block_limits({spec.form, spec.precision, elements, spec.features.is_viscous},
                                  shared_bytes)
                         .value();
      other.features.has_direct_halo = is_direct;
    }
  }
  return related;
}

PatchFormat block_format(const ElementForm& form, PatchLimits limits) {
  return with_layout(form, limits, [&](auto layout) {
    using Layout = decltype(layout);
    return PatchFormat{limits, std::bind_front(&Layout::state, layout),
                       std::bind_front(&Layout::metric, layout)};
  });
}

BlockShape block_shape(const PatchKernelSpec& spec) {
  const int bytes = value_bytes(spec.precision);
  const KernelFeatures& has = spec.features;
  return with_layout(
      spec.form, spec.limits,
      [&](auto layout) {
        return BlockShape{layout.threads(),
                          spec.features.is_gradient_pass
                              ? layout.gradient_pass_shared_bytes(bytes)
                              : layout.shared_bytes(bytes, has.has_filter, has.is_viscous)};
      },
      has.has_curved_patches);
}

int block_registers(const PatchKernelSpec& spec) {
  constexpr int max_registers = 255;
  const int words = value_bytes(spec.precision) / 4;
  if (spec.form.is_hexahedron())
    return std::min(max_registers, words * hex_values(spec.form, spec.features));
  return std::min(max_registers, spec.form.is_dense()
                                     ? dense_registers(spec.form, spec.features, words)
                                     : words * line_values(spec.form, spec.features));
}

}  // namespace squall
