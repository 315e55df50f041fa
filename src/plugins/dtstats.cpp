// [soln-plugin-dtstats]: a row for each attempt at a step.
#include "io/name_pattern.hpp"
#include "plugins/event_log.hpp"

namespace squall {
namespace {

class StepLog final : public EventLog {
 public:
  StepLog(const Section& section, Simulation& simulation)
      : EventLog(section, simulation, {"n", "t", "dt", "action", "error"},
                 steps_in_a_tenth(simulation)) {
    simulation.listen([this, &course = simulation.course()](const Attempt& attempt) {
      add({std::to_string(course.steps + course.rejections), format_real(attempt.time),
           format_real(attempt.step), attempt.is_accepted ? "accept" : "reject",
           attempt.error ? format_real(*attempt.error) : "None"});
    });
  }

 private:
  // A row has the time at which its step starts.
  double last_time(const Simulation& simulation) const override {
    return std::nextafter(simulation.time(), -std::numeric_limits<double>::infinity());
  }
};

}  // namespace

std::unique_ptr<Observer> make_dtstats(const Section& section, Simulation& simulation) {
  return make_together<StepLog>(section, simulation);
}

}  // namespace squall
