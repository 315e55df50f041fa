// How far the steps have come, as the device keeps it, so that it can take them without the host.
#pragma once

#include "kernels/clock.hpp"
#include "kernels/control/landing.hpp"

namespace squall {

struct Attempt {
  static constexpr double no_error = -1;

  double time;  // The attempted step starts at this time.
  double dt;
  double end_time;  // This is time + dt, or the target on which the step lands.
  bool is_accepted = true;
  double error = no_error;
};

// The flags that are of type int serve as the guards of launches.
struct Progress {
  Clock clock;
  double target = 0;
  bool lands = false;    // The step at hand ends at the target.
  int is_running = 1;    // The steps stop at the target, or when the controller fails.
  int is_advancing = 1;  // The steps are running, and the one at hand undoes no rejection.
  bool is_rejected = false;
  int attempts = 0;
  int undoings = 0;

  double next_dt = 0;
  double last_error = 0;
  int is_estimate_due = 0;
  int steps_to_estimate = 0;
  bool has_failed = false;
  double failed_dt = 0;

  SQUALL_INLINE void plan(const Landing& landing, double dt) {
    const StepPlan step = landing.plan(clock.time, target, dt);
    clock.dt = step.dt;
    lands = step.lands;
  }

  SQUALL_INLINE void fail(double dt) {
    is_running = is_estimate_due = 0;
    has_failed = true;
    failed_dt = dt;
  }
};

struct SetProgress {
  Progress* progress;
  Progress value;

  SQUALL_INLINE void operator()(Index /*unused*/) const { *progress = value; }
};

// A cue tells a task that follows every `interval`-th step whether it is due.
struct Cue {
  Index interval;
  Index steps_left;
  Sample sample;
  int is_due = 0;

  SQUALL_INLINE void count_step(double time) {
    is_due = --steps_left == 0 ? 1 : 0;
    if (is_due == 0) return;
    steps_left = interval;
    sample = {{time, time - sample.clock.time}, sample.row + 1};
  }
};

// The ledger is all that the end of a step changes.
struct Ledger {
  Progress* progress;
  Attempt* attempts;  // This is null if the host has chosen the steps, and so knows them.
  Cue* cues;
  int cue_count;

  SQUALL_INLINE void record(Progress& now, bool is_accepted, double error) const {
    const auto [time, dt] = now.clock;
    const double end_time = now.lands ? now.target : time + dt;
    if (attempts != nullptr) attempts[now.attempts++] = {time, dt, end_time, is_accepted, error};
    now.is_rejected = !is_accepted;
    if (!is_accepted) return clear_cues();
    now.clock.time = end_time;
    if (now.lands) now.is_running = 0;
    SQUALL_UNROLL_BY(1)
    for (int i = 0; i < cue_count; ++i) cues[i].count_step(end_time);
  }

  // Nothing follows a step that has been rejected or called off.
  SQUALL_INLINE void clear_cues() const {
    SQUALL_UNROLL_BY(1)
    for (int i = 0; i < cue_count; ++i) cues[i].is_due = 0;
  }
};

// Ends a step that is never rejected.
struct EndStep {
  static constexpr bool is_brief = true;

  Ledger ledger;
  int estimate_interval;

  SQUALL_INLINE void operator()(Index /*unused*/) const {
    Progress now = *ledger.progress;
    if (now.is_running == 0) return ledger.clear_cues();
    ledger.record(now, true, Attempt::no_error);
    now.is_estimate_due = --now.steps_to_estimate == 0 ? now.is_running : 0;
    if (now.steps_to_estimate <= 0) now.steps_to_estimate = estimate_interval;
    *ledger.progress = now;
  }
};

}  // namespace squall
