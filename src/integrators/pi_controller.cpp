// controller = pi: dt is as large as an error estimate allows (Hairer and Wanner, Solving Ordinary
// Differential Equations II, section IV.2).
#include "integrators/controller.hpp"

namespace squall {
namespace {

class PiController final : public Controller {
 public:
  explicit PiController(const ControllerContext& context)
      : context_(context), time_(context.settings.time) {}

  void advance(IntegratorState& integrator, double target, Index /*max_steps*/) override {
    if (integrator.next_dt == 0) integrator.next_dt = time_.dt;
    while (!attempt(integrator, target)) {
    }
  }

 private:
  bool attempt(IntegratorState& integrator, double target) {
    const double wanted = std::max(std::min(integrator.next_dt, time_.dt_max), time_.dt_min);
    const bool lands = target - integrator.time <= wanted + time_.slack(integrator.time, wanted);
    const double dt = lands ? target - integrator.time : wanted;
    const double error = measure(context_.stepper.attempt(integrator.time, dt));

    // As in PyFR, the next dt grows from this one, even if this one was cut to land on the target.
    const PiSettings& pi = time_.pi;
    const double factor = pi.safety * std::pow(std::max(error, min_error), pi.exponent) *
                          std::pow(integrator.last_error, pi.memory_exponent);
    integrator.next_dt = dt * std::clamp(factor, pi.min_factor, pi.max_factor);

    const bool is_accepted = error < 1;
    integrator.record({integrator.time, dt, is_accepted, error});
    if (is_accepted) {
      context_.stepper.accept();
      integrator.last_error = std::max(error, min_error);
      if (lands) integrator.time = target;
    } else if (dt <= time_.dt_min || integrator.time + integrator.next_dt == integrator.time) {
      throw Breakdown(fmt::format("even a step of {:.3g} has too large an error", dt));
    } else {
      context_.stepper.reject(integrator.time);
    }
    return is_accepted;
  }

  double measure(const ReproducibleSum& squares) const {
    const auto count = static_cast<double>(context_.discretisation.degrees_of_freedom());
    const double error = std::sqrt(time_.pi.is_uniform ? squares.max_abs : squares.sum() / count);
    return std::isfinite(error) ? error : 100;
  }

  // This floor keeps a flow at rest from dividing by zero.
  static constexpr double min_error = 1e-100;

  ControllerContext context_;
  const TimeSettings& time_;
};

}  // namespace

std::unique_ptr<Controller> make_pi_controller(const ControllerContext& context) {
  return std::make_unique<PiController>(context);
}

}  // namespace squall
