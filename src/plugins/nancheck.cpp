// [soln-plugin-nancheck]: stops a run that has blown up.
#include "plugins/plugins.hpp"

namespace squall {
namespace {

class NanCheck final : public Observer {
 public:
  NanCheck(const Section& section, const SimulationView& /*simulation*/)
      : interval_(section.count("nsteps", "50")) {}

  Index step_interval() const override { return interval_; }

  void observe(SimulationView& simulation) override {
    if (simulation.step_count() % interval_ == 0) simulation.require_finite();
  }

 private:
  Index interval_;
};

}  // namespace

std::unique_ptr<Observer> make_nancheck(const Section& section, SimulationView& simulation) {
  return make_collectively<NanCheck>(section, simulation);
}

}  // namespace squall
