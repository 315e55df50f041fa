#include "device/block_format.hpp"

#include <gtest/gtest.h>

namespace squall::test {
namespace {

constexpr int t4_shared_bytes = 64 << 10;
constexpr int v100_shared_bytes = 96 << 10;

ElementForm plain_form(Shape shape, int order) {
  return {face_count(shape), order, order + 1, 0,
          shape == Shape::quad ? OperatorKind::aligned_lines : OperatorKind::dense};
}

TEST(BlockLimits, LargePatchesNeedRoomForTwoBlocks) {
  const PatchRequest request{plain_form(Shape::quad, 3), Precision::double_, 1 << 20, false};
  EXPECT_EQ(block_limits(request, h100_shared_bytes).value().elements, 64);
  EXPECT_EQ(block_limits(request, v100_shared_bytes).value().elements, 32);
  EXPECT_EQ(block_limits(request, t4_shared_bytes).value().elements, 32);
  EXPECT_FALSE(block_limits(request, 1 << 10));
}

TEST(RelatedKernels, CoverEveryPartAndHalo) {
  const ElementForm form = plain_form(Shape::quad, 3);
  std::vector<std::pair<int, bool>> kinds;
  for (const PatchKernelSpec& spec :
       related_kernels({form, Precision::double_, {32, 32}, {}, {}}, h100_shared_bytes))
    kinds.emplace_back(spec.limits.elements, spec.features.has_direct_halo);
  EXPECT_EQ(kinds, (decltype(kinds){{32, false}, {32, true}, {64, false}, {64, true}}));
}

TEST(BlockLimits, EveryOrderUpToFiveFitsASmallGpuWithAWholeWarp) {
  for (const Shape shape : {Shape::quad, Shape::tri}) {
    for (const bool is_viscous : {false, true}) {
      for (int order = 0; order <= 5; ++order) {
        const PatchRequest request{plain_form(shape, order), Precision::double_, 1 << 20,
                                   is_viscous};
        PatchKernelSpec spec{request.form,
                             request.precision,
                             block_limits(request, t4_shared_bytes).value(),
                             {},
                             {}};
        spec.features.has_filter = true;
        spec.features.is_viscous = is_viscous;
        EXPECT_LE(block_shape(spec).shared_bytes, t4_shared_bytes);
        EXPECT_GE(block_shape(spec).threads, 32);
      }
    }
  }
}

}  // namespace
}  // namespace squall::test
