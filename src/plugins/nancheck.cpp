// [soln-plugin-nancheck]: stops a run that has diverged.
#include "plugins/plugins.hpp"

namespace squall {
namespace {

class NanCheck final : public Observer {
 public:
  explicit NanCheck(Index interval) : interval_(interval) {}

  Index step_interval() const override { return interval_; }

  void observe(Simulation& simulation) override {
    if (simulation.steps() % interval_ == 0) simulation.require_finite();
  }

 private:
  Index interval_;
};

}  // namespace

std::unique_ptr<Observer> make_nancheck(const Section& section, const Simulation& simulation) {
  int interval = 0;
  simulation.job().world().together(
      [&] { interval = section.integer("nsteps", 1, std::numeric_limits<int>::max()); });
  return std::make_unique<NanCheck>(interval);
}

}  // namespace squall
