#include "device/cpu/thread_governor.hpp"

#include <gtest/gtest.h>

namespace squall::test {
namespace {

// Models a machine on which threads without a core of their own slow a launch tenfold. Returns the
// rate of launches over ten seconds, relative to that of one thread.
double governed_rate(ThreadChoice& choice, int free_cores, double busy_fraction = 1) {
  constexpr double launch_seconds = 1e-3;
  double seconds = 0;
  Index launches = 0;
  while (seconds < 10) {
    const int threads = choice.threads();
    const double each = launch_seconds / (threads <= free_cores ? threads : 0.1);
    LaunchWindow window{};
    while (!choice.is_complete(window.seconds, window.launches)) {
      window.seconds += each;
      ++window.launches;
    }
    window.cpu_seconds =
        busy_fraction * window.seconds * std::min<double>(threads, free_cores + 0.5);
    choice.learn(window);
    seconds += window.seconds;
    launches += window.launches;
  }
  return static_cast<double>(launches) * launch_seconds / seconds;
}

TEST(ThreadChoice, LeavesAnIdleMachineAlone) {
  ThreadChoice choice(8);
  EXPECT_NEAR(governed_rate(choice, 8), 8, 1e-9);
}

TEST(ThreadChoice, KeepsThreadsThatPayAlthoughTheyOftenSleep) {
  ThreadChoice choice(8);
  EXPECT_GT(governed_rate(choice, 8, 0.5), 0.98 * 8);
}

TEST(ThreadChoice, GivesUpBusyCoresAndTakesThemBack) {
  for (const int cores : {2, 16}) {
    ThreadChoice choice(cores);
    EXPECT_GT(governed_rate(choice, cores - 1), 0.9 * (cores - 1));
    governed_rate(choice, cores);
    EXPECT_EQ(choice.threads(), cores);
  }
}

}  // namespace
}  // namespace squall::test
