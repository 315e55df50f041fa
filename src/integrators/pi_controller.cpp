// controller = pi, whose law is in kernels/control/pi.hpp.
#include "integrators/controller.hpp"
#include "parallel/device_total.hpp"

namespace squall {
namespace {

class PiController final : public Controller {
 public:
  explicit PiController(const ControllerContext& context)
      : context_(context),
        time_(context.settings.time),
        law_{time_.pi, time_.dt_min, time_.dt_max,
             static_cast<double>(context.discretisation.degrees_of_freedom()), time_.landing()},
        squares_(context.job),
        judge_(context.job.device()) {
    const auto judge = [this](const Ledger& ledger) {
      judge_({law_, squares_.total(), ledger}, context_.job.device().warp_size());
    };
    context.stepper.steer({.errors = squares_.accumulator(), .judge = judge, .chooses_dt = true});
  }

  void begin(IntegratorState& /*integrator*/) override { squares_.connect(); }

  void advance(IntegratorState& integrator, double target, Index max_steps) override {
    if (integrator.next_dt == 0) integrator.next_dt = time_.dt;
    for (const Index first_step = integrator.step_count; integrator.step_count == first_step;) {
      Progress now{.clock = {integrator.time, 0},
                   .target = target,
                   .next_dt = integrator.next_dt,
                   .last_error = integrator.last_error};
      law_.plan(now);
      now = context_.stepper.let_device_steer(now, max_steps, integrator);
      integrator.next_dt = now.next_dt;
      integrator.last_error = now.last_error;
      if (now.has_failed)
        throw Breakdown(fmt::format("even a step of {:.3g} has too large an error", now.failed_dt));
    }
  }

 private:
  ControllerContext context_;
  const TimeSettings& time_;
  PiLaw law_;
  DeviceTotal squares_;
  Pointwise<JudgeAttempt> judge_;
};

}  // namespace

std::unique_ptr<Controller> make_pi_controller(const ControllerContext& context) {
  return std::make_unique<PiController>(context);
}

}  // namespace squall
