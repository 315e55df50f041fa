// Uses fewer threads while other programs hold some of the cores.
//
// A launch ends when its last thread does, and OpenMP's threads spin while they wait. One thread
// that has lost its core can therefore make all of them slower than a single one.
#pragma once

#include <ctime>

#include "base/stopwatch.hpp"
#include "kernels/physics/number.hpp"

namespace squall {

// Records the time that a series of launches has taken.
struct LaunchWindow {
  double seconds;
  double cpu_seconds;
  Index launches;
};

// Tries fewer threads when the present ones do not get a core each, and more from time to time. It
// keeps whichever count is faster, and waits twice as long after each trial that fails.
class ThreadChoice {
 public:
  explicit ThreadChoice(int max_threads) : max_threads_(max_threads), threads_(max_threads) {}

  int threads() const { return threads_; }
  int max_threads() const { return max_threads_; }
  bool is_complete(double seconds, Index launches) const;
  void learn(const LaunchWindow& window);

 private:
  struct Backoff {
    double wait = 0;
    double left = 0;
  };

  void end_trial(const LaunchWindow& window);

  int max_threads_;
  int threads_;
  int before_trial_ = 0;  // A trial is compared with this thread count. It is 0 outside a trial.
  LaunchWindow baseline_{};
  Backoff fewer_;
  Backoff more_;
};

class ThreadGovernor {
 public:
  ThreadGovernor();

  // Returns the thread count for the next launch. A count from OMP_NUM_THREADS is never changed.
  int threads();

 private:
  void start_window();

  bool is_fixed_;
  ThreadChoice choice_{1};
  Stopwatch window_;
  std::clock_t cpu_at_start_ = 0;
  Index launches_ = 0;
};

}  // namespace squall
