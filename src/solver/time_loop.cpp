#include "solver/time_loop.hpp"

#include <algorithm>

#include "base/log.hpp"
#include "device/profile_range.hpp"

namespace squall {

TimeLoop::TimeLoop(Simulation& simulation, const Observers& observers)
    : simulation_(simulation),
      observers_(observers),
      pace_(pace_for(simulation)),
      next_own_pause_(simulation.steps() + pace_.steps()) {
  Timings& timings = simulation.timings();
  simulation.job().world().together([&] {
    for (const auto& [name, observer] : observers) {
      observer->begin(simulation);
      if (!name.empty()) timings.plugins.push_back({name, 0});
    }
  });
  timings.setup = timings.since_launch.seconds();
  guard([&] { notify(); });
}

void TimeLoop::advance_to(double time, const std::function<bool()>& wants_to_stop) {
  guard([&] {
    while (!simulation_.at_end() &&
           simulation_.time() < time - simulation_.settings().time.tolerance()) {
      advance_to_next_pause(time);
      const bool is_own_pause = simulation_.steps() == next_own_pause_;
      if (is_own_pause) simulation_.settle();  // the host must not run far ahead
      notify();
      if (!is_own_pause) continue;
      pace_.pause(simulation_.job().world());
      next_own_pause_ += pace_.steps();
      if (simulation_.job().world().any(wants_to_stop())) break;
    }
    simulation_.require_finite();
  });
}

void TimeLoop::finish() {
  if (const std::exception_ptr failure = finish_observers(nullptr)) std::rethrow_exception(failure);
}

void TimeLoop::guard(const std::function<void()>& work) {
  try {
    work();
  } catch (const SharedError&) {
    std::rethrow_exception(finish_observers(std::current_exception()));
  }
}

void TimeLoop::notify() {
  Timings& timings = simulation_.timings();
  const auto idle_seconds = [&] {
    return timings.since_launch.seconds() - simulation_.stepping_seconds();
  };
  auto timing = timings.plugins.begin();
  for (const auto& [name, observer] : observers_) {
    const ProfileRange range(name.empty() ? "progress" : name.c_str());
    const double before = idle_seconds();
    if (observer->will_save(simulation_)) {
      for (const auto& other : observers_) other.value->flush(simulation_);
    }
    observer->observe(simulation_);
    if (!name.empty()) (timing++)->value += std::max(0.0, idle_seconds() - before);
  }
}

void TimeLoop::advance_to_next_pause(double target) {
  const TimeSettings& clock = simulation_.settings().time;
  Index most_steps = next_own_pause_ - simulation_.steps();
  for (const auto& [name, observer] : observers_) {
    target = std::min(target, observer->next_time());
    most_steps = std::min(most_steps, steps_until(simulation_.steps(), observer->step_interval()));
  }
  simulation_.advance(clock.end - target <= clock.tolerance() ? clock.end : target, most_steps);
}

// Whatever has gone wrong, every observer may write out what it holds. The first error is kept, and
// any other gets a warning.
std::exception_ptr TimeLoop::finish_observers(std::exception_ptr failure) {
  simulation_.settle();
  for (const auto& [name, observer] : observers_) {
    try {
      observer->flush(simulation_);
      observer->finish(simulation_);
    } catch (const SharedError& error) {
      if (failure && error.code() != ExitCode::diverged) log::warning(error.what());
      if (!failure) failure = std::current_exception();
    }
  }
  return failure;
}

}  // namespace squall
