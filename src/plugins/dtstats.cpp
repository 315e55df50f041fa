// [soln-plugin-dtstats]: a row for each attempt at a step.
#include "base/text.hpp"
#include "plugins/plugins.hpp"
#include "plugins/support/event_log.hpp"
#include "run/poll_interval.hpp"

namespace squall {
namespace {

class StepLog final : public EventLog {
 public:
  StepLog(const Section& section, SimulationView& simulation)
      : EventLog(section, simulation, {"n", "t", "dt", "action", "error"},
                 steps_per_poll(simulation)) {
    simulation.listen([this, &integrator = simulation.integrator()](const Attempt& attempt) {
      add({std::to_string(integrator.step_count + integrator.rejections), format_real(attempt.time),
           format_real(attempt.dt), attempt.is_accepted ? "accept" : "reject",
           attempt.error != Attempt::no_error ? format_real(attempt.error) : "None"});
    });
  }

 private:
  // A row has the time at which its step starts.
  double last_time(const SimulationView& simulation) const override {
    return std::nextafter(simulation.time(), -std::numeric_limits<double>::infinity());
  }
};

}  // namespace

std::unique_ptr<Observer> make_dtstats(const Section& section, SimulationView& simulation) {
  return make_collectively<StepLog>(section, simulation);
}

}  // namespace squall
