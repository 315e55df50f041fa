#include "solver/instability.hpp"

#include "solver/change_meter.hpp"

namespace squall {
namespace {

// Arithmetic on the stepper's two trial fields.
class Trials {
 public:
  explicit Trials(const Controlled& run) : run_(run), meter_(run), add_(run.job.device()) {
    run.stepper.reserve_trials();
  }

  SolutionViews operator[](int trial) const { return run_.stepper.trial(trial); }
  const ChangeMeter& meter() const { return meter_; }

  // trial = a + weight b
  void set(int trial, const SolutionViews& a, double weight, const SolutionViews& b) const {
    for (const Shape shape : run_.discretisation.shapes()) {
      add_({(*this)[trial][shape], a[shape], weight, b[shape]},
           Index{run_.discretisation.part().blocks[shape].size()} *
               run_.discretisation.element_values(shape));
    }
  }

  // trial = dt R(trial)
  void take_increment(int trial, const Look& now) const {
    run_.stepper.take_increment(trial, now.time, now.step);
  }

  // trial = dt R(U)
  void take_solution_increment(int trial, const Look& now) const {
    set(trial, run_.stepper.solution(), 0, run_.stepper.solution());
    take_increment(trial, now);
  }

 private:
  Controlled run_;
  ChangeMeter meter_;
  Pointwise<AddFields> add_;
};

// Measures the spectral radius of dt dR/dU by the power method, and compares it with the reach of
// the Runge-Kutta scheme. The derivative is taken at the elements' means, because the filter leaves
// single points so near vacuum that their waves would count for more than they do in a step.
class StepLimitWatch final : public InstabilityWatch {
 public:
  explicit StepLimitWatch(const Controlled& run)
      : run_(run), trials_(run), straddle_(run.job.device()) {}

  Index look(const Look& now) override {
    // A look costs about as much as 50 evaluations.
    const Index until_next = std::clamp<Index>(3 * now.all_steps, 100, 10'000);
    constexpr int rounds = 4;
    constexpr double surely_stable = 0.8;
    constexpr double surely_unstable = 1.02;
    // The filter holds diffusion that is unstable ahead of a shock to a noise that does no harm.
    // The viscous shock tube of the PyFR Test Cases relies on that, at a noise of 1.2e-3.
    const double harmless_noise = run_.settings.viscous ? 2e-3 : 0;

    trials_.take_solution_increment(0, now);
    const double increment = trials_.meter().root_mean_square(trials_[0]);
    const double reach = run_.settings.time.reach;
    double radius = reach;
    for (int round = 0; round < rounds; ++round) {
      if (!(increment / std::max(radius, reach) > harmless_noise)) return until_next;
      radius = mean_gain(now);
      if (!(radius > surely_stable * reach)) return until_next;
    }
    if (radius <= surely_unstable * reach) return until_next;
    throw Breakdown(fmt::format(
        "its step is measured at {:.3g} times the stable one, and only the entropy filter keeps it "
        "finite",
        radius / reach));
  }

 private:
  // Of a few more iterations on the change in trial 0. Not a number if there is no change.
  double mean_gain(const Look& now) const {
    constexpr int iterations = 8;
    constexpr double size = 2e-3;  // far above round-off in either precision, and nearly linear
    double norm = trials_.meter().greatest(trials_[0]);
    double product = 1;
    for (int i = 0; i < iterations; ++i) {
      if (!(norm > 0 && std::isfinite(norm))) return std::numeric_limits<double>::quiet_NaN();
      for (const Shape shape : run_.discretisation.shapes()) {
        straddle_({run_.stepper.solution()[shape], trials_.meter().elements(shape), size / norm,
                   trials_[0][shape], trials_[1][shape]},
                  run_.discretisation.part().blocks[shape].size());
      }
      trials_.take_increment(0, now);
      trials_.take_increment(1, now);
      trials_.set(0, trials_[0], -1, trials_[1]);
      norm = trials_.meter().greatest(trials_[0]);
      product *= norm / (2 * size);
    }
    return std::pow(product, 1.0 / iterations);
  }

  Controlled run_;
  Trials trials_;
  Pointwise<StraddleMeans> straddle_;
};

// R = dU/dt obeys the linearised equations, so it grows as any wave does. A step adds |R' - R|^2 to
// |R|^2 that the equations do not, R' being the next step's. Growth is laid to the scheme only so
// far as it both happens and can be explained by that term.
class AmplificationWatch final : public InstabilityWatch {
 public:
  explicit AmplificationWatch(const Controlled& run) : run_(run), trials_(run) {}

  void begin() override { log_gain_ = last_size_ = 0; }

  Index look(const Look& now) override {
    constexpr double most_gain = 2;
    constexpr double most_at_once = 0.2;  // so that no one event, such as a shock's entry, counts
    trials_.take_solution_increment(0, now);
    trials_.set(1, run_.stepper.solution(), 1, trials_[0]);
    trials_.take_increment(1, now);
    trials_.set(1, trials_[1], -1, trials_[0]);
    const double change = trials_.meter().root_mean_square(trials_[0]);
    const double turn = trials_.meter().root_mean_square(trials_[1]) / change;
    const double size =
        run_.settings.time.control == Control::local_cfl ? change : change / now.step;

    // A change near round-off is noise, and one that the filter must mend has no next step.
    const bool is_clear = change > 1000 * run_.settings.round_off() && std::isfinite(turn);
    const double log_gain_a_step = is_clear ? 0.5 * std::log1p(turn * turn) : 0;
    if (const double last = std::exchange(last_size_, size); last > 0 && size > 0) {
      const double explained =
          std::min(static_cast<double>(now.steps) * log_gain_a_step, most_at_once);
      log_gain_ = std::max(0.0, log_gain_ + std::min(std::log(size / last), explained));
    }
    if (log_gain_ > std::log(most_gain)) {
      throw Breakdown(fmt::format("scheme = euler has amplified its waves {:.2g} times or more",
                                  std::exp(log_gain_)));
    }

    // A look costs about as much as 20 steps, so they are rare unless the waves are growing.
    constexpr double least_steps = 10;
    const double rarely = std::clamp(static_cast<double>(now.all_steps) / 8, least_steps, 1e4);
    const double closely = std::clamp(0.5 * most_at_once / log_gain_a_step, least_steps, rarely);
    return static_cast<Index>(log_gain_ > 0.25 * most_at_once ? closely : rarely);
  }

 private:
  Controlled run_;
  Trials trials_;
  double last_size_ = 0;
  double log_gain_ = 0;
};

}  // namespace

InstabilityWatches::InstabilityWatches(const Controlled& run) : clock_(run.settings.time) {
  if (run.settings.entropy_filter) watches_.push_back({std::make_unique<StepLimitWatch>(run)});
  if (run.settings.amplifies_waves())
    watches_.push_back({std::make_unique<AmplificationWatch>(run)});
}

// The first look follows the first step, for which a controller has chosen a length.
void InstabilityWatches::begin(const Course& course) {
  first_step_ = course.steps;
  for (auto& [watch, last_time, last, next] : watches_) {
    watch->begin();
    last_time = course.time;
    last = course.steps;
    next = course.steps + 1;
  }
}

Index InstabilityWatches::steps_left(const Course& course) const {
  Index left = std::numeric_limits<Index>::max();
  for (const Scheduled& scheduled : watches_) left = std::min(left, scheduled.next - course.steps);
  return left;
}

void InstabilityWatches::look(const Course& course) {
  for (auto& [watch, last_time, last, next] : watches_) {
    if (course.steps == last || (course.steps < next && course.time != course.end)) continue;
    const Index steps = course.steps - std::exchange(last, course.steps);
    // Frequent output may have cut every step short.
    const double mean_step =
        (course.time - std::exchange(last_time, course.time)) / static_cast<double>(steps);
    const double step =
        std::min(mean_step, clock_.control == Control::cfl ? course.next_step : clock_.step);
    next = course.steps + watch->look({course.time, step, steps, course.steps - first_step_});
  }
}

}  // namespace squall
