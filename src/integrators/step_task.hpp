// Work that follows every so many steps, inside their graph.
#pragma once

#include "device/device.hpp"
#include "integrators/integrator_state.hpp"

namespace squall {

// A launch that is called off costs a microsecond, and a wait for the device costs about twenty. So
// work is done inside the steps only if it is due at least once in this many.
inline constexpr Index short_interval = 8;

class StepTask {
 public:
  // The work may only queue kernels. It is recorded once, and replayed for many moments.
  using Work = std::function<void(const Moment&)>;

  // The host tells a listener of each step that the work has followed, or will follow.
  using Listener = std::function<void(Index step_count, double time)>;

  StepTask(Device& device, Cue* cue, Index interval, Work work)
      : device_(device), cue_(cue), interval_(interval), work_(std::move(work)) {}

  // Has the task run from the next multiple of its interval on, with the row after that of `last`.
  // It waits for the device.
  void resume(Index step_count, const Sample& last) {
    const Cue cue{interval_, steps_until(step_count, interval_), last};
    device_.copy(cue_, &cue, sizeof(cue));
    is_on_ = true;
  }

  void stop() { is_on_ = false; }
  bool is_on() const { return is_on_; }

  // Says whether the task runs after an attempt that starts from this step count.
  bool follows(const Attempt& attempt, Index step_count) const {
    return is_on_ && attempt.is_accepted && steps_until(step_count, interval_) == 1;
  }

  void queue() const { work_({&cue_->sample, {}}); }
  const int* is_due() const { return &cue_->is_due; }

 private:
  Device& device_;
  Cue* cue_;
  Index interval_;
  Work work_;
  bool is_on_ = false;
};

}  // namespace squall
