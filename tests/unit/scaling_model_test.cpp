#include "studies/scaling_model.hpp"

#include <gtest/gtest.h>

namespace squall::test {
namespace {

ScalingModel model_of(Index elements, int direct_gpus, bool is_viscous = false) {
  Settings settings;
  settings.precision = Precision::double_;
  if (is_viscous) settings.physics.viscous.emplace();
  return {64 * elements, settings, direct_gpus};
}

TEST(ScalingModel, HasItsOwnCostsForDirectHalosAndForViscosity) {
  constexpr Index airfoil = 38'880;
  EXPECT_GT(model_of(airfoil, 4).efficiency(4), 2 * model_of(airfoil, 3).efficiency(4));
  EXPECT_GT(model_of(airfoil, 4, true).stage_seconds(1),
            1.5 * model_of(airfoil, 4).stage_seconds(1));
}

TEST(ScalingModel, GivesHexahedraTheirLargerHalos) {
  Settings settings;
  settings.precision = Precision::double_;
  settings.dimensions = 3;
  const auto solid = [&](Index elements) { return ScalingModel(320 * elements, settings, 8); };
  EXPECT_LT(solid(128'000).efficiency(2), 0.7 * model_of(5 * 128'000, 8).efficiency(2));
  EXPECT_GT(solid(8'000'000).useful_gpus(), 4);
}

TEST(ScalingModel, LetsALargerCaseUseMoreGpus) {
  for (const bool is_viscous : {false, true}) {
    int last = 0;
    for (Index elements = 1000; elements < 100'000'000; elements *= 3) {
      const ScalingModel model = model_of(elements, gpus_in_a_node, is_viscous);
      EXPECT_GE(model.useful_gpus(), last);
      last = model.useful_gpus();
      EXPECT_LT(model.efficiency(2), 1.15);
    }
    EXPECT_GT(last, 100);
  }
}

}  // namespace
}  // namespace squall::test
