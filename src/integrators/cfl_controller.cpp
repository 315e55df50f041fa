// controller = cfl, whose law is in kernels/control/cfl.hpp.
#include "integrators/controller.hpp"
#include "kernels/control/cfl.hpp"
#include "parallel/device_total.hpp"

namespace squall {
namespace {

// The device plans each step if the estimates are frequent. Otherwise the host waits for each
// estimate, and then knows the steps up to the next. Both take the same steps.
class CflController final : public Controller {
 public:
  explicit CflController(const ControllerContext& context)
      : context_(context),
        time_(context.settings.time),
        rates_(context.make_wave_rates()),
        max_rate_(context.job),
        law_{rates_.courant(), time_.dt_min, time_.dt_max, time_.landing()} {
    if (!may_steer_on_device(time_) || !context.stepper.runs_ahead()) return;
    plan_.emplace(context.job.device());
    Progress* const progress = context.stepper.progress();
    Steering steering{.chooses_dt = true};
    if (is_found_by_stages()) {
      steering.rates = {&rates_, max_rate_.accumulator()};
    } else {
      steering.before.add([this] { find_max_rate(); }, &progress->is_estimate_due);
    }
    steering.before.add([this, progress] {
      (*plan_)({law_, max_rate_.total(), progress}, context_.job.device().warp_size());
    });
    context.stepper.steer(std::move(steering));
  }

  void begin(IntegratorState& /*integrator*/) override {
    if (plan_) max_rate_.connect();
  }

  void advance(IntegratorState& integrator, double target, Index max_steps) override {
    const Index steps_to_estimate = steps_until(integrator.step_count, time_.cfl.interval);
    const bool is_due = steps_to_estimate == time_.cfl.interval || integrator.next_dt == 0;
    Progress now{.clock = {integrator.time, 0},
                 .target = target,
                 .next_dt = integrator.next_dt,
                 .is_estimate_due = is_due ? 1 : 0,
                 .steps_to_estimate = static_cast<int>(steps_to_estimate)};
    if (plan_) {
      // What the last stage found may not have outlasted the pause.
      if (is_found_by_stages()) {
        max_rate_.clear();
        find_max_rate();
      }
      now = context_.stepper.let_device_steer(now, max_steps, integrator);
    } else if (is_due) {
      find_max_rate();
      law_.estimate(now, max_rate_.take());
    }
    integrator.next_dt = now.next_dt;
    if (now.has_failed) throw breakdown(now.failed_dt);
    if (!plan_)
      context_.take_steps(integrator, now.next_dt, target, std::min(max_steps, steps_to_estimate));
  }

 private:
  bool is_found_by_stages() const { return context_.solution.spatial->can_find_rates(); }
  void find_max_rate() const { context_.update(rates_, max_rate_.accumulator()); }

  Breakdown breakdown(double dt) const {
    if (std::isnan(dt)) return Breakdown("a density or a pressure is not positive");
    return Breakdown(fmt::format("the step has shrunk to {:.3g}{}", dt,
                                 dt < time_.dt_min ? ", below dt-min" : ""));
  }

  ControllerContext context_;
  const TimeSettings& time_;
  WaveRates rates_;
  DeviceTotal max_rate_;
  CflLaw law_;
  std::optional<Pointwise<PlanCflStep>> plan_;
};

}  // namespace

std::unique_ptr<Controller> make_cfl_controller(const ControllerContext& context) {
  return std::make_unique<CflController>(context);
}

}  // namespace squall
