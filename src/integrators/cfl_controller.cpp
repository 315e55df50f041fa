// controller = cfl: dt is as large as the fastest wave in the mesh allows.
#include "integrators/controller.hpp"

namespace squall {
namespace {

class CflController final : public Controller {
 public:
  explicit CflController(const ControllerContext& context)
      : context_(context), rates_(context.make_wave_rates()) {}

  void advance(IntegratorState& integrator, double target, Index max_steps) override {
    const TimeSettings& time = context_.settings.time;
    if (integrator.step_count % time.cfl.interval == 0 || integrator.next_dt == 0) {
      context_.update(rates_);
      const double dt = rates_.min_stable_dt();
      if (std::isnan(dt)) throw Breakdown("a density or a pressure is not positive");
      if (dt < time.dt_min || integrator.time + dt == integrator.time) {
        throw Breakdown(fmt::format("the step has shrunk to {:.3g}{}", dt,
                                    dt < time.dt_min ? ", below dt-min" : ""));
      }
      integrator.next_dt = std::min(dt, time.dt_max);
    }
    context_.take_steps(integrator, integrator.next_dt, target,
                        std::min(max_steps, steps_until(integrator.step_count, time.cfl.interval)),
                        time.cfl.lookahead);
  }

 private:
  ControllerContext context_;
  WaveRates rates_;
};

}  // namespace

std::unique_ptr<Controller> make_cfl_controller(const ControllerContext& context) {
  return std::make_unique<CflController>(context);
}

}  // namespace squall
