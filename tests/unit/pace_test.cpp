#include "solver/pace.hpp"

#include <gtest/gtest.h>

namespace squall {
namespace {

Index settle(Pace& pace, double seconds_a_step) {
  for (int pause = 0; pause < 6; ++pause)
    pace.adjust(seconds_a_step * static_cast<double>(pace.steps()));
  return pace.steps();
}

TEST(Pace, FollowsTheTimeThatStepsTake) {
  Pace pace(4800, 0.1);
  EXPECT_EQ(pace.steps(), 1);
  EXPECT_EQ(settle(pace, 0), 4800);
  EXPECT_EQ(settle(pace, 0.003), 33);
  EXPECT_EQ(settle(pace, 60), 1);
  EXPECT_EQ(settle(pace, 1e-6), 4800);
}

TEST(Pace, KeepsToTheIntervalThatItIsGiven) {
  Pace pace(4800, 0.3);
  EXPECT_EQ(settle(pace, 0.007), 42);
}

TEST(Pace, DoesNotTrustOneQuickStep) {
  Pace pace(4800, 0.1);
  pace.adjust(1e-6);
  EXPECT_EQ(pace.steps(), 8);
}

}  // namespace
}  // namespace squall
