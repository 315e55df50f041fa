// [soln-plugin-nancheck]: stops a run that has diverged.
#include "plugins/plugins.hpp"

namespace squall {
namespace {

class NanCheck final : public Observer {
 public:
  NanCheck(const Section& section, const Simulation& /*simulation*/)
      : interval_(section.count("nsteps", "50")) {}

  Index step_interval() const override { return interval_; }

  void observe(Simulation& simulation) override {
    if (simulation.step_count() % interval_ == 0) simulation.require_finite();
  }

 private:
  Index interval_;
};

}  // namespace

std::unique_ptr<Observer> make_nancheck(const Section& section, Simulation& simulation) {
  return make_collectively<NanCheck>(section, simulation);
}

}  // namespace squall
