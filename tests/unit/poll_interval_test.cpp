#include "run/poll_interval.hpp"

#include <gtest/gtest.h>

namespace squall {
namespace {

Index synchronize(PollInterval& poll_interval, double seconds_a_step) {
  for (int pause = 0; pause < 6; ++pause)
    poll_interval.adjust(seconds_a_step * static_cast<double>(poll_interval.steps()));
  return poll_interval.steps();
}

TEST(PollInterval, FollowsTheTimeThatStepsTake) {
  PollInterval poll_interval(4800, 0.1);
  EXPECT_EQ(poll_interval.steps(), 1);
  EXPECT_EQ(synchronize(poll_interval, 0), 4800);
  EXPECT_EQ(synchronize(poll_interval, 0.003), 33);
  EXPECT_EQ(synchronize(poll_interval, 60), 1);
  EXPECT_EQ(synchronize(poll_interval, 1e-6), 4800);
}

TEST(PollInterval, KeepsToTheIntervalThatItIsGiven) {
  PollInterval poll_interval(4800, 0.3);
  EXPECT_EQ(synchronize(poll_interval, 0.007), 42);
}

TEST(PollInterval, DoesNotTrustOneQuickStep) {
  PollInterval poll_interval(4800, 0.1);
  poll_interval.adjust(1e-6);
  EXPECT_EQ(poll_interval.steps(), 8);
}

}  // namespace
}  // namespace squall
