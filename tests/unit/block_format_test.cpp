#include "device/block_format.hpp"

#include <gtest/gtest.h>

namespace squall::test {
namespace {

constexpr int t4_shared_bytes = 64 << 10;
constexpr int v100_shared_bytes = 96 << 10;

TEST(BlockLimits, LargePatchesNeedRoomForTwoBlocks) {
  const PatchRequest request{Shape::quad, 3, Precision::double_, 1 << 20, false};
  EXPECT_EQ(block_limits(request, h100_shared_bytes).value().elements, 64);
  EXPECT_EQ(block_limits(request, v100_shared_bytes).value().elements, 32);
  EXPECT_EQ(block_limits(request, t4_shared_bytes).value().elements, 32);
  EXPECT_FALSE(block_limits(request, 1 << 10));
}

TEST(BlockLimits, EveryOrderUpToFiveFitsASmallGpuWithAWholeWarp) {
  for (const Shape shape : all_shapes) {
    for (const bool is_viscous : {false, true}) {
      for (int order = 0; order <= 5; ++order) {
        const PatchRequest request{shape, order, Precision::double_, 1 << 20, is_viscous};
        PatchKernelSpec spec{
            shape, order, request.precision, block_limits(request, t4_shared_bytes).value(), {},
            true,  {}};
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
