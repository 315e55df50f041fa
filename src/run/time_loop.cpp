#include "run/time_loop.hpp"

#include <algorithm>

#include "base/log.hpp"
#include "device/profile_range.hpp"

namespace squall {

TimeLoop::TimeLoop(Simulation& simulation, const Observers& observers, Outputs& outputs)
    : simulation_(simulation),
      observers_(observers),
      poll_interval_(poll_interval_for(simulation)),
      next_own_pause_(simulation.step_count() + poll_interval_.steps()) {
  Timings& timings = simulation.timings();
  for (const auto& observer : observers) {
    if (!observer.name.empty()) timings.plugins.push_back({observer.name, 0});
  }
  simulation.job().world().collective_try([&] {
    if (!simulation.job().world().is_root() || is_finished_already(simulation)) return;
    outputs.open();
    for (const auto& observer : observers) observer.value->begin(simulation, outputs);
    outputs.report();
  });
  timings.setup = timings.since_launch.seconds();
  guard([&] { notify(); });
}

bool TimeLoop::advance_to(double time, const std::function<bool()>& wants_to_stop) {
  bool is_stopped = false;
  guard([&] {
    while (!is_stopped && !simulation_.at_end() &&
           simulation_.time() < time - simulation_.settings().time.tolerance(simulation_.time())) {
      const bool has_landed = advance_to_next_pause(time);
      const bool is_own_pause = simulation_.step_count() == next_own_pause_;
      if (is_own_pause) simulation_.synchronize();  // The host must not run far ahead.
      notify();
      if (is_own_pause) {
        poll_interval_.pause(simulation_.job().world());
        next_own_pause_ += poll_interval_.steps();
      }
      is_stopped = (is_own_pause || has_landed) && simulation_.job().world().any(wants_to_stop());
    }
    simulation_.require_sound();
  });
  return !is_stopped;
}

void TimeLoop::finish() {
  if (const std::optional<Error> failure = finish_observers({})) throw SharedError(*failure);
}

void TimeLoop::guard(const std::function<void()>& work) {
  try {
    work();
  } catch (const SharedError& error) {
    finish_observers(error);
    throw;
  }
}

// If one observer cannot write, the others still see this step, for a checkpoint may follow.
void TimeLoop::notify() {
  std::exception_ptr failure;
  Timings& timings = simulation_.timings();
  const auto idle_seconds = [&] {
    return timings.since_launch.seconds() - simulation_.stepping_seconds();
  };
  auto timing = timings.plugins.begin();
  for (const auto& [name, observer] : observers_) {
    const ProfileRange range(name.empty() ? "progress" : name.c_str());
    const double before = idle_seconds();
    try {
      observer->observe(simulation_);
      if (observer->will_save(simulation_))
        observer->save(simulation_, prepare_to_save(simulation_, observers_));
    } catch (const SharedError& error) {
      if (error.code() != ExitCode::environment) throw;
      if (!failure) failure = std::current_exception();
    }
    if (!name.empty()) (timing++)->value += std::max(0.0, idle_seconds() - before);
  }
  if (failure) std::rethrow_exception(failure);
}

// Returns whether the run has landed on a time that was asked for.
bool TimeLoop::advance_to_next_pause(double target) {
  const TimeSettings& time_settings = simulation_.settings().time;
  Index max_steps = next_own_pause_ - simulation_.step_count();
  for (const auto& [name, observer] : observers_) {
    target = std::min(target, observer->next_time());
    max_steps =
        std::min(max_steps, steps_until(simulation_.step_count(), observer->step_interval()));
  }
  simulation_.advance(
      time_settings.end - target <= time_settings.tolerance(target) ? time_settings.end : target,
      max_steps);
  return simulation_.time() >= target;
}

// Whatever has gone wrong, every observer may write out what it holds. The first error is kept, and
// any other gets a warning.
std::optional<Error> TimeLoop::finish_observers(std::optional<Error> failure) {
  simulation_.synchronize();
  for (const auto& [name, observer] : observers_) {
    try {
      observer->flush(simulation_);
      observer->finish(simulation_);
    } catch (const SharedError& error) {
      if (!failure) failure = error;
      if (error.code() != ExitCode::diverged && std::string_view(error.what()) != failure->what())
        log::warning(error.what());
    }
  }
  return failure;
}

}  // namespace squall
