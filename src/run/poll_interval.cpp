#include "run/poll_interval.hpp"

#include <algorithm>

namespace squall {

Index steps_per_poll(const SimulationView& simulation) {
  const Index per_rank = simulation.job().on_gpus() ? 8'000'000'000 : 40'000'000;
  const Index work = simulation.discretisation().degrees_of_freedom() *
                     std::ssize(simulation.settings().time.scheme);
  return std::clamp<Index>(per_rank * simulation.job().world().size() / work, 1, 4800);
}

// At a pause every rank waits for the slowest. Cores vary in speed from moment to moment, so CPU
// ranks get a longer interval, though less than the second that mpiexec allows after SIGTERM.
PollInterval poll_interval_for(const SimulationView& simulation) {
  const Job& job = simulation.job();
  const int tenths = job.on_gpus() || job.world().size() == 1 ? 1 : 3;
  return {tenths * steps_per_poll(simulation), 0.1 * tenths};
}

void PollInterval::pause(const Communicator& world) {
  const std::vector<double> seconds = world.allgather(since_pause_.seconds());
  since_pause_ = {};
  adjust(*std::max_element(seconds.begin(), seconds.end()));
}

void PollInterval::adjust(double seconds) {
  constexpr double max_growth = 8;  // A short interval may have missed the plugins' work.
  const double factor = wanted_seconds_ / std::max(seconds, wanted_seconds_ / max_growth);
  steps_ =
      std::clamp<Index>(static_cast<Index>(factor * static_cast<double>(steps_)), 1, max_steps_);
}

}  // namespace squall
