#include "solver/controller.hpp"

namespace squall {
namespace {

class FixedSteps final : public Controller {
 public:
  explicit FixedSteps(const Controlled& run) : run_(run) {}

  void advance(Course& course, double target, Index most_steps) override {
    run_.take_steps(course, run_.settings.time.step, target, most_steps);
  }

 private:
  Controlled run_;
};

}  // namespace

void Controlled::take_steps(Course& course, double step, double target, Index most_steps,
                            int margin) const {
  const double start = course.time;
  const double slack = settings.time.slack(course.time, step);
  const double reach = margin * step + slack;
  Index steps = 0;
  for (; steps < most_steps && target - course.time > reach; ++steps)
    course.record({course.time, step, true});
  if (steps > 0) return stepper.advance(start, step, steps);

  const double left = std::max(1.0, std::ceil((target - start - slack) / step));
  course.record({start, (target - start) / left, true});
  if (left == 1) course.time = target;
  stepper.advance(start, (target - start) / left, 1);
}

std::unique_ptr<Controller> make_controller(const Controlled& run) {
  switch (run.settings.time.control) {
    case Control::pi: return make_pi_controller(run);
    case Control::cfl: return make_cfl_controller(run);
    case Control::local_cfl: return make_local_cfl_controller(run);
    case Control::none: break;
  }
  return std::make_unique<FixedSteps>(run);
}

}  // namespace squall
