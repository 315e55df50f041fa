// The `file` of a char-riem-inv-mass-flow boundary: a row for each measurement.
#include "base/text.hpp"
#include "plugins/plugins.hpp"
#include "plugins/support/event_log.hpp"

namespace squall {
namespace {

class MassFlowLog final : public EventLog {
 public:
  MassFlowLog(const Section& section, SimulationView& simulation, const MassFlowBc& bc)
      : EventLog(section, simulation, {"t", "mf", "pbc"}, 10), bc_(bc) {
    simulation.listen(bc.boundary(), [this](double time, double flow, double pressure) {
      add({format_real(time), format_real(flow), format_real(pressure)});
    });
  }

 private:
  double last_time(const SimulationView& simulation) const override {
    return bc_.state().last_time > 0 ? bc_.state().last_time : simulation.time();
  }

  const MassFlowBc& bc_;
};

}  // namespace

std::unique_ptr<Observer> make_mass_flow_log(const MassFlowBc& bc, SimulationView& simulation) {
  return make_collectively<MassFlowLog>(bc.section(), simulation, bc);
}

}  // namespace squall
