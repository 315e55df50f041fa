#include "solver/pace.hpp"

#include <algorithm>

namespace squall {

Index steps_between_pauses(const Simulation& simulation) {
  const Index per_rank = simulation.job().on_gpus() ? 8'000'000'000 : 40'000'000;
  const Index work = simulation.discretisation().degrees_of_freedom() *
                     std::ssize(simulation.settings().time.scheme);
  return std::clamp<Index>(per_rank * simulation.job().world().size() / work, 1, 4800);
}

void Pace::pause(const Communicator& world) {
  const std::vector<double> seconds = world.all(since_pause_.seconds());
  since_pause_ = {};
  adjust(*std::max_element(seconds.begin(), seconds.end()));
}

void Pace::adjust(double seconds) {
  constexpr double wanted_seconds = 0.1;
  constexpr double most_growth = 8;  // a few steps may miss the plugins' work
  const double factor = wanted_seconds / std::max(seconds, wanted_seconds / most_growth);
  steps_ =
      std::clamp<Index>(static_cast<Index>(factor * static_cast<double>(steps_)), 1, most_steps_);
}

}  // namespace squall
