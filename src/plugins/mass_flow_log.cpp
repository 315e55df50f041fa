// The `file` of a char-riem-inv-mass-flow boundary: a row for each measurement.
#include "io/name_pattern.hpp"
#include "plugins/event_log.hpp"

namespace squall {
namespace {

class MassFlowLog final : public EventLog {
 public:
  MassFlowLog(const Section& section, const Simulation& simulation, MassFlowControl& control)
      : EventLog(section, simulation, {"t", "mf", "pbc"}, 10), control_(control) {
    control.listen([this](double time, double flow, double pressure) {
      add({format_real(time), format_real(flow), format_real(pressure)});
    });
  }

 private:
  double last_time(const Simulation& simulation) const override {
    return control_.state().last_time > 0 ? control_.state().last_time : simulation.time();
  }

  const MassFlowControl& control_;
};

}  // namespace

std::unique_ptr<Observer> make_mass_flow_log(MassFlowControl& control, Simulation& simulation) {
  return make_together<MassFlowLog>(control.section(), simulation, control);
}

}  // namespace squall
