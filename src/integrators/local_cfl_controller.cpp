// controller = local-cfl: each element takes the maximum dt that it allows, until the flow is
// steady. The time advances by the case's dt at each step, whatever the elements' own dt are.
#include "integrators/controller.hpp"

namespace squall {
namespace {

class LocalCflController final : public Controller {
 public:
  explicit LocalCflController(const ControllerContext& context)
      : context_(context),
        cfl_(context.settings.time.cfl),
        rates_(context.make_wave_rates()),
        meter_(context.make_change_meter()) {
    context.flow().reserve_rhs();
    if (cfl_.interval > 1) return;
    Steering steering;
    steering.before.add([this] { context_.update(rates_); });
    context.stepper.steer(std::move(steering));
  }

  void begin(IntegratorState& integrator) override {
    if (std::exchange(integrator.next_dt, context_.settings.time.dt) == 0) context_.update(rates_);
    judge(integrator, integrator.max_residual == 0);
  }

  void advance(IntegratorState& integrator, double target, Index max_steps) override {
    max_steps = std::min(max_steps, steps_until(integrator.step_count, cfl_.residual_interval));
    if (cfl_.interval > 1) {
      if (integrator.step_count % cfl_.interval == 0) context_.update(rates_);
      max_steps = std::min(max_steps, steps_until(integrator.step_count, cfl_.interval));
    }
    context_.take_steps(integrator, integrator.next_dt, target, max_steps);
    const bool is_due = integrator.step_count % cfl_.residual_interval == 0;
    if (is_due || integrator.time == integrator.end) judge(integrator, is_due);
    if (is_due && integrator.steadiness != Steadiness::unsteady) integrator.end = integrator.time;
  }

 private:
  // Decides whether the flow is steady. Unless `is_regular`, the peak residual is left alone, so
  // that a restart changes nothing.
  void judge(IntegratorState& integrator, bool is_regular) {
    const SolutionViews rhs = context_.flow().rhs({nullptr, integrator.time});
    const double residual = meter_.root_mean_square(rhs);
    if (!std::isfinite(residual)) throw Breakdown("its residual is not finite");
    const double peak = std::max(integrator.max_residual, residual);
    if (is_regular) integrator.max_residual = peak;
    const double drop = residual > 0 ? peak / residual : std::numeric_limits<double>::infinity();
    integrator.residual_drop = drop;

    // A flow that has not moved yet may be waiting for a boundary or a source to start it.
    constexpr double clear_drop = 10;
    const bool may_be_waiting =
        context_.solution.spatial->reads_time() && !(peak > clear_drop * residual);
    integrator.steadiness = Steadiness::unsteady;
    if (!cfl_.residual_drop || (may_be_waiting && is_at_round_off(rhs))) return;
    if (drop >= *cfl_.residual_drop) {
      integrator.steadiness = Steadiness::has_dropped;
    } else if (is_at_round_off(rhs)) {
      integrator.steadiness = Steadiness::at_round_off;
    }
  }

  // Says whether a step at cfl = 1 would change the values by no more than round-off does.
  // Round-off stalls a residual at up to three units, which is all that single precision can spare.
  // In double, a wider margin also covers the round-off in the metrics of small elements.
  bool is_at_round_off(const SolutionViews& rhs) const {
    const double noise = std::max(4 * context_.settings.round_off(), 1e-13);
    return meter_.root_mean_square(rhs, context_.stepper.local_dt()) / cfl_.number <= noise;
  }

  ControllerContext context_;
  const CflSettings& cfl_;
  WaveRates rates_;
  ChangeMeter meter_;
};

}  // namespace

std::unique_ptr<Controller> make_local_cfl_controller(const ControllerContext& context) {
  return std::make_unique<LocalCflController>(context);
}

}  // namespace squall
