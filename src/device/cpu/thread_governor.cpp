#include "device/cpu/thread_governor.hpp"

#include <omp.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace squall {
namespace {

constexpr double window_seconds = 0.025;  // A window spans several scheduler time slices.
constexpr Index window_launches = 32;     // A window includes every kernel of a step.
constexpr double min_wait = 0.25;
constexpr double max_wait = 4;

}  // namespace

bool ThreadChoice::is_complete(double seconds, Index launches) const {
  if (seconds < window_seconds) return false;
  return launches >= window_launches || (before_trial_ > 0 && seconds >= baseline_.seconds);
}

void ThreadChoice::learn(const LaunchWindow& window) {
  if (before_trial_ > 0) return end_trial(window);
  fewer_.left -= window.seconds;
  more_.left -= window.seconds;
  baseline_ = window;

  // A thread counts as having a core if it has three quarters of one.
  const auto cores = static_cast<int>(window.cpu_seconds / window.seconds + 0.25);
  if (cores < threads_ && threads_ > 1 && fewer_.left <= 0) {
    before_trial_ = std::exchange(threads_, std::max(cores, 1));
  } else if (threads_ < max_threads_ && more_.left <= 0) {
    before_trial_ = std::exchange(threads_, (threads_ + max_threads_ + 1) / 2);
  }
}

void ThreadChoice::end_trial(const LaunchWindow& window) {
  constexpr double min_gain = 1.05;
  const auto rate = [](const LaunchWindow& of) {
    return static_cast<double>(of.launches) / of.seconds;
  };
  const int before = std::exchange(before_trial_, 0);
  const bool has_tried_more = threads_ > before;
  Backoff& backoff = has_tried_more ? more_ : fewer_;
  if (rate(window) > min_gain * rate(baseline_)) {
    backoff = {};
    if (!has_tried_more) more_.left = std::max(more_.wait, min_wait);
    return;
  }
  threads_ = before;
  backoff.left = backoff.wait = std::clamp(2 * backoff.wait, min_wait, max_wait);
}

ThreadGovernor::ThreadGovernor() : is_fixed_(environment_variable("OMP_NUM_THREADS").has_value()) {}

int ThreadGovernor::threads() {
  const int max_threads = omp_get_max_threads();
  if (is_fixed_ || max_threads == 1) return max_threads;
  if (max_threads != choice_.max_threads()) {
    choice_ = ThreadChoice(max_threads);
    start_window();
  } else if (const double seconds = window_.seconds(); choice_.is_complete(seconds, launches_)) {
    const auto ticks = static_cast<double>(std::clock() - cpu_at_start_);
    choice_.learn({seconds, ticks / CLOCKS_PER_SEC, launches_});
    start_window();
  }
  ++launches_;
  return choice_.threads();
}

void ThreadGovernor::start_window() {
  window_ = {};
  cpu_at_start_ = std::clock();
  launches_ = 0;
}

}  // namespace squall
