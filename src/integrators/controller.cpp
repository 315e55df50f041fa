#include "integrators/controller.hpp"

namespace squall {
namespace {

class FixedDt final : public Controller {
 public:
  explicit FixedDt(const ControllerContext& context) : context_(context) {}

  void advance(IntegratorState& integrator, double target, Index max_steps) override {
    context_.take_steps(integrator, context_.settings.time.dt, target, max_steps);
  }

 private:
  ControllerContext context_;
};

}  // namespace

void ControllerContext::take_steps(IntegratorState& integrator, double dt, double target,
                                   Index max_steps, int margin) const {
  const double start = integrator.time;
  const double slack = settings.time.slack(integrator.time, dt);
  const double landing_zone = margin * dt + slack;
  Index steps = 0;
  for (; steps < max_steps && target - integrator.time > landing_zone; ++steps)
    integrator.record({integrator.time, dt, true});
  if (steps > 0) return stepper.advance(start, dt, steps);

  const double left = std::max(1.0, std::ceil((target - start - slack) / dt));
  integrator.record({start, (target - start) / left, true});
  if (left == 1) integrator.time = target;
  stepper.advance(start, (target - start) / left, 1);
}

std::unique_ptr<Controller> make_controller(const ControllerContext& context) {
  switch (context.settings.time.controller) {
    case ControllerKind::pi: return make_pi_controller(context);
    case ControllerKind::cfl: return make_cfl_controller(context);
    case ControllerKind::local_cfl: return make_local_cfl_controller(context);
    case ControllerKind::none: break;
  }
  return std::make_unique<FixedDt>(context);
}

}  // namespace squall
