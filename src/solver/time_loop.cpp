#include "solver/time_loop.hpp"

#include <algorithm>

#include "base/log.hpp"

namespace squall {
namespace {

void notify(Simulation& simulation, const Observers& observers) {
  Timings& timings = simulation.timings();
  auto timing = timings.plugins.begin();
  for (const auto& [name, observer] : observers) {
    const auto idle_seconds = [&] {
      return timings.since_launch.seconds() - simulation.stepping_seconds();
    };
    const double before = idle_seconds();
    observer->observe(simulation);
    if (!name.empty()) (timing++)->value += std::max(0.0, idle_seconds() - before);
  }
}

void advance_to_next_pause(Simulation& simulation, const Observers& observers) {
  const TimeSettings& clock = simulation.settings().time;
  double target = clock.end;
  Index most_steps = std::numeric_limits<Index>::max();
  for (const auto& [name, observer] : observers) {
    target = std::min(target, observer->next_time());
    const Index interval = observer->step_interval();
    most_steps = std::min(most_steps, interval - simulation.steps() % interval);
  }
  simulation.advance(clock.end - target <= clock.tolerance() ? clock.end : target, most_steps);
}

// Keeps the first error, and warns of any other.
void attempt(std::exception_ptr& failure, const std::function<void()>& work) {
  try {
    work();
  } catch (const SharedError& error) {
    if (failure) log::warning(error.what());
    if (!failure) failure = std::current_exception();
  }
}

}  // namespace

void run_to_end(Simulation& simulation, const Observers& observers) {
  Timings& timings = simulation.timings();
  for (const auto& [name, observer] : observers) {
    if (!name.empty()) timings.plugins.push_back({name, 0});
  }
  timings.setup = timings.since_launch.seconds();

  std::exception_ptr failure;
  attempt(failure, [&] {
    notify(simulation, observers);
    while (!simulation.at_end()) {
      advance_to_next_pause(simulation, observers);
      notify(simulation, observers);
    }
    simulation.require_finite();
  });

  // Whatever has gone wrong, every observer may write out what it holds.
  simulation.settle();
  attempt(failure, [&] { simulation.stepper().flush(); });
  for (const auto& observer : observers)
    attempt(failure, [&] { observer.value->finish(simulation); });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace squall
