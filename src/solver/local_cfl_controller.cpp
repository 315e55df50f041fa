// controller = local-cfl: each element takes the longest step that it allows, until the flow is
// steady. The time advances by dt at each step, whatever the elements' own steps are.
#include "solver/change_meter.hpp"
#include "solver/wave_rates.hpp"

namespace squall {
namespace {

class LocalCflController final : public Controller {
 public:
  explicit LocalCflController(const Controlled& run)
      : run_(run), cfl_(run.settings.time.cfl), rates_(run), meter_(run) {
    run.stepper.reserve_slope();
  }

  void begin(Course& course) override {
    if (std::exchange(course.next_step, run_.settings.time.step) == 0) rates_.update();
    judge(course, course.greatest_residual == 0);
  }

  void advance(Course& course, double target, Index most_steps) override {
    if (course.steps % cfl_.interval == 0) rates_.update();
    run_.take_steps(course, course.next_step, target,
                    std::min({most_steps, steps_until(course.steps, cfl_.interval),
                              steps_until(course.steps, cfl_.residual_interval)}));
    const bool is_due = course.steps % cfl_.residual_interval == 0;
    if (is_due || course.time == course.end) judge(course, is_due);
    if (is_due && course.steadiness != Steadiness::unsteady) course.end = course.time;
  }

 private:
  // A look that is not `regular` leaves no trace, so that a restart changes nothing.
  void judge(Course& course, bool is_regular) {
    const SolutionViews slope = run_.stepper.slope(course.time);
    const double residual = meter_.root_mean_square(slope);
    if (!std::isfinite(residual)) throw Breakdown("its residual is not finite");
    const double greatest = std::max(course.greatest_residual, residual);
    if (is_regular) course.greatest_residual = greatest;
    const double drop =
        residual > 0 ? greatest / residual : std::numeric_limits<double>::infinity();
    course.residual_drop = drop;

    // A flow that has not moved yet may be waiting for a boundary or a source to start it.
    constexpr double clear_drop = 10;
    const bool may_be_waiting = run_.stepper.reads_time() && !(greatest > clear_drop * residual);
    course.steadiness = Steadiness::unsteady;
    if (!cfl_.residual_drop || (may_be_waiting && is_at_round_off(slope))) return;
    if (drop >= *cfl_.residual_drop) {
      course.steadiness = Steadiness::has_dropped;
    } else if (is_at_round_off(slope)) {
      course.steadiness = Steadiness::at_round_off;
    }
  }

  // Whether a step at cfl = 1 would change the values by no more than round-off does. That stalls
  // a residual at up to three units, which is all that single precision can spare. In double, a
  // wider margin also covers the round-off in the metrics of small elements.
  bool is_at_round_off(const SolutionViews& slope) const {
    const double noise = std::max(4 * run_.settings.round_off(), 1e-13);
    return meter_.root_mean_square(slope, true) / cfl_.number <= noise;
  }

  Controlled run_;
  const CflSettings& cfl_;
  WaveRates rates_;
  ChangeMeter meter_;
};

}  // namespace

std::unique_ptr<Controller> make_local_cfl_controller(const Controlled& run) {
  return std::make_unique<LocalCflController>(run);
}

}  // namespace squall
