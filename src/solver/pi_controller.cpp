// controller = pi: steps as long as an error estimate allows (Hairer and Wanner, Solving Ordinary
// Differential Equations II, section IV.2).
#include "solver/controller.hpp"

namespace squall {
namespace {

class PiController final : public Controller {
 public:
  explicit PiController(const Controlled& run) : run_(run), time_(run.settings.time) {}

  void advance(Course& course, double target, Index /*most_steps*/) override {
    if (course.next_step == 0) course.next_step = time_.step;
    while (!attempt(course, target)) {
    }
  }

 private:
  bool attempt(Course& course, double target) {
    const double wanted = std::max(std::min(course.next_step, time_.most_step), time_.least_step);
    const bool lands = target - course.time <= wanted + time_.slack(course.time, wanted);
    const double step = lands ? target - course.time : wanted;
    const double error = measure(run_.stepper.attempt(course.time, step));

    // As in PyFR, the next step grows from this one even if it was cut to land.
    const PiSettings& pi = time_.pi;
    const double factor = pi.safety * std::pow(std::max(error, least_error), pi.exponent) *
                          std::pow(course.last_error, pi.memory_exponent);
    course.next_step = step * std::clamp(factor, pi.least_factor, pi.most_factor);

    const bool is_accepted = error < 1;
    course.record({course.time, step, is_accepted, error});
    if (is_accepted) {
      run_.stepper.accept();
      course.last_error = std::max(error, least_error);
      if (lands) course.time = target;
    } else if (step <= time_.least_step || course.time + course.next_step == course.time) {
      throw Breakdown(fmt::format("even a step of {:.3g} has too large an error", step));
    } else {
      run_.stepper.reject(course.time);
    }
    return is_accepted;
  }

  double measure(const Tally& squares) const {
    const auto count = static_cast<double>(run_.discretisation.degrees_of_freedom());
    const double error = std::sqrt(time_.pi.is_uniform ? squares.greatest : squares.sum() / count);
    return std::isfinite(error) ? error : 100;
  }

  static constexpr double least_error = 1e-100;  // so that a flow at rest divides by no zero

  Controlled run_;
  const TimeSettings& time_;
};

}  // namespace

std::unique_ptr<Controller> make_pi_controller(const Controlled& run) {
  return std::make_unique<PiController>(run);
}

}  // namespace squall
