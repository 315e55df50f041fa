#include "device/cpu/simd_kernel.hpp"

#include <omp.h>

#include <atomic>

#include "device/buffer.hpp"
#include "kernels/fused_cpu/scratch.hpp"
#include "kernels/patch/arguments.hpp"

namespace squall {
namespace {

// Holds the patches that one thread has still to do. Other threads may take some from the far end.
class alignas(64) WorkRange {
 public:
  void reset(int first, int last) { range_ = {first, last}; }

  std::optional<int> take(bool from_first) {
    Range range = range_;
    while (range.first < range.last) {
      const Range rest =
          from_first ? Range{range.first + 1, range.last} : Range{range.first, range.last - 1};
      if (range_.compare_exchange_weak(range, rest)) return from_first ? range.first : rest.last;
    }
    return std::nullopt;
  }

 private:
  struct alignas(8) Range {
    int first;
    int last;
  };

  std::atomic<Range> range_;
};

template <class T>
class SimdKernel final : public Kernel {
 public:
  SimdKernel(Device& device, ThreadGovernor& governor, SimdStage<T> plane_stage,
             SizedStage<T> (*hex_kernel)(int order), int lanes, const PatchKernelSpec& spec)
      : device_(device),
        governor_(governor),
        operators_(spec.operators.begin(), spec.operators.end()),
        plan_{spec.form, spec.features.is_viscous, spec.limits, operators_.data()} {
    const auto [stage, scratch_values] =
        spec.form.is_hexahedron()
            ? hex_kernel(spec.form.order)
            : SizedStage<T>{plane_stage,
                            static_cast<std::size_t>(ScratchLayout(plan_, lanes).size) * lanes};
    stage_ = stage;
    const int rule_values =
        spec.form.is_hexahedron() ? hex_rule_values(spec.form.rule_line_points(), true, true) : 0;
    for (int thread = 0; thread < omp_get_max_threads(); ++thread)
      scratch_.emplace_back(device, scratch_values + rule_values * lanes);
  }

  // Each thread starts on the same range of patches every time, in either direction, because they
  // are in its cache and on its NUMA node. Cores differ in speed, so it then helps the others.
  void launch(Queue /*queue*/, const void* untyped, Index count) override {
    const auto& arguments = *static_cast<const PatchArguments<T>*>(untyped);
    const bool upwards = arguments.order.forwards == count;
    const int threads = std::min(governor_.threads(), static_cast<int>(ranges_.size()));
    const auto start = [&](int thread) {
      return static_cast<int>(arguments.order.first + count * thread / threads);
    };
    for (int thread = 0; thread < threads; ++thread)
      ranges_[thread].reset(start(thread), start(thread + 1));

#pragma omp parallel num_threads(threads) if (threads > 1 && count > 1)
    {
      const int thread = omp_get_thread_num();
      for (int i = 0; i < threads; ++i) {
        const bool from_first = upwards == (i == 0);
        while (const std::optional<int> patch = ranges_[(thread + i) % threads].take(from_first)) {
          const int next = std::clamp(*patch + (from_first ? 1 : -1), start(0), start(threads) - 1);
          stage_(plan_, arguments, *patch, next, scratch_[thread].data());
          if (thread != 0) continue;
          for (const auto& callback : device_.progress_callbacks()) callback();
        }
      }
    }
  }

 private:
  Device& device_;
  ThreadGovernor& governor_;
  SimdStage<T> stage_;
  std::vector<T> operators_;
  SimdPlan<T> plan_;
  std::vector<WorkRange> ranges_ = std::vector<WorkRange>(omp_get_max_threads());
  std::vector<Buffer<T>> scratch_;
};

}  // namespace

PatchFormat simd_format(const InstructionSet& instructions, const PatchRequest& request) {
  const auto& [form, precision, elements, is_viscous] = request;
  // Large patches have less perimeter, but every thread should have several.
  int size = max_simd_elements;
  while (size > 16 && elements < 4 * size * omp_get_max_threads()) size /= 2;

  const int lanes = instructions.pack_bytes / value_bytes(precision);
  const auto offsets = [lanes, points = form.points()](int components) {
    return [=](int index_in_patch, int component, int point) {
      return ((index_in_patch / lanes * points + point) * components + component) * lanes +
             index_in_patch % lanes;
    };
  };
  if (form.is_hexahedron())
    return {patch_limits(form, lanes), offsets(variables_in(3)), offsets(metric_components_in(3))};
  return {patch_limits(form, size), offsets(plane_variables), offsets(metric_components)};
}

std::unique_ptr<Kernel> make_simd_kernel(Device& device, ThreadGovernor& governor,
                                         const InstructionSet& instructions,
                                         const PatchKernelSpec& spec) {
  const int lanes = instructions.pack_bytes / value_bytes(spec.precision);
  if (spec.precision == Precision::single) {
    return std::make_unique<SimdKernel<float>>(device, governor, instructions.single_stage,
                                               instructions.single_hex_kernel, lanes, spec);
  }
  return std::make_unique<SimdKernel<double>>(device, governor, instructions.double_stage,
                                              instructions.double_hex_kernel, lanes, spec);
}

}  // namespace squall
