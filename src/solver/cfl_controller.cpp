// controller = cfl: steps as long as the fastest wave in the mesh allows.
#include "solver/wave_rates.hpp"

namespace squall {
namespace {

class CflController final : public Controller {
 public:
  explicit CflController(const Controlled& run) : run_(run), rates_(run) {}

  void advance(Course& course, double target, Index most_steps) override {
    const TimeSettings& time = run_.settings.time;
    if (course.steps % time.cfl.interval == 0 || course.next_step == 0) {
      rates_.update();
      const double step = rates_.least_step();
      if (std::isnan(step)) throw Breakdown("a density or a pressure is not positive");
      if (step < time.least_step || course.time + step == course.time) {
        throw Breakdown(fmt::format("the step has shrunk to {:.3g}{}", step,
                                    step < time.least_step ? ", below dt-min" : ""));
      }
      course.next_step = std::min(step, time.most_step);
    }
    run_.take_steps(course, course.next_step, target,
                    std::min(most_steps, steps_until(course.steps, time.cfl.interval)),
                    time.cfl.lookahead);
  }

 private:
  Controlled run_;
  WaveRates rates_;
};

}  // namespace

std::unique_ptr<Controller> make_cfl_controller(const Controlled& run) {
  return std::make_unique<CflController>(run);
}

}  // namespace squall
