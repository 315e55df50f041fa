// The `file` of a char-riem-inv-mass-flow boundary: a row for each measurement.
#include "io/output/name_pattern.hpp"
#include "plugins/support/event_log.hpp"

namespace squall {
namespace {

class MassFlowLog final : public EventLog {
 public:
  MassFlowLog(const Section& section, const Simulation& simulation, MassFlowBc& bc)
      : EventLog(section, simulation, {"t", "mf", "pbc"}, 10), bc_(bc) {
    bc.listen([this](double time, double flow, double pressure) {
      add({format_real(time), format_real(flow), format_real(pressure)});
    });
  }

 private:
  double last_time(const Simulation& simulation) const override {
    return bc_.state().last_time > 0 ? bc_.state().last_time : simulation.time();
  }

  const MassFlowBc& bc_;
};

}  // namespace

std::unique_ptr<Observer> make_mass_flow_log(MassFlowBc& bc, Simulation& simulation) {
  return make_collectively<MassFlowLog>(bc.section(), simulation, bc);
}

}  // namespace squall
