#include "integrators/instability.hpp"

namespace squall {
namespace {

// Evaluates trial states other than the solution, in the workspace's registers 0 and 1.
class Trials {
 public:
  explicit Trials(const ControllerContext& context)
      : context_(context), meter_(context.make_change_meter()), add_(context.job.device()) {
    context.solution.workspace.reserve(2);
  }

  SolutionViews operator[](int trial) const { return context_.solution.workspace[trial].view(); }
  WritableViews writable(int trial) const { return context_.solution.workspace[trial].writable(); }
  const ChangeMeter& meter() const { return meter_; }

  // Sets trial = a + weight b.
  void set(int trial, const SolutionViews& a, double weight, const SolutionViews& b) const {
    for (const Shape shape : context_.discretisation.shapes()) {
      add_({writable(trial)[shape], a[shape], weight, b[shape]},
           context_.flow().layout()[shape].size());
    }
  }

  // Sets trial = dt R(trial). The trial borrows the solution's field, to save the memory of
  // another, and so leaves the solution's traces to be published again.
  void take_increment(int trial, const Look& now) const {
    auto& [spatial, field, workspace] = context_.solution;
    std::swap(field.values, workspace[trial]);
    spatial->rhs(now.time, field, field.values, {now.dt, context_.stepper.local_dt()});
    std::swap(field.values, workspace[trial]);
  }

  // Sets trial = dt R(U).
  void take_solution_increment(int trial, const Look& now) const {
    set(trial, context_.flow().solution(), 0, context_.flow().solution());
    take_increment(trial, now);
  }

 private:
  ControllerContext context_;
  ChangeMeter meter_;
  Pointwise<AddFields> add_;
};

// Measures the spectral radius of dt dR/dU by the power method, and compares it with the scheme's
// stability limit. The derivative is taken at the elements' means, because the filter leaves single
// points so near vacuum that their waves would count for more than they do in a step.
class DtLimitWatch final : public InstabilityWatch {
 public:
  explicit DtLimitWatch(const ControllerContext& context)
      : context_(context),
        trials_(context),
        straddle_(context.job.device(), context.discretisation.dimensions()) {}

  Index look(const Look& now) override {
    // A look costs about as much as 50 evaluations.
    const Index until_next = std::clamp<Index>(3 * now.all_steps, 100, 10'000);
    constexpr int rounds = 4;
    constexpr double surely_stable = 0.8;
    constexpr double surely_unstable = 1.02;
    // Ahead of a shock, the filter holds unstable diffusion down to a noise that does no harm. The
    // viscous shock tube of the PyFR Test Cases relies on that, at a noise of 1.2e-3.
    const double harmless_noise = context_.settings.physics.viscous ? 2e-3 : 0;

    trials_.take_solution_increment(0, now);
    const double increment = trials_.meter().root_mean_square(trials_[0]);
    const double stability_limit = context_.settings.time.stability_limit;
    double radius = stability_limit;
    for (int round = 0; round < rounds; ++round) {
      if (!(increment / std::max(radius, stability_limit) > harmless_noise)) return until_next;
      radius = mean_gain(now);
      if (!(radius > surely_stable * stability_limit)) return until_next;
    }
    if (radius <= surely_unstable * stability_limit) return until_next;
    throw Breakdown(fmt::format(
        "its step is measured at {:.3g} times the stable one, and only the entropy filter keeps it "
        "finite",
        radius / stability_limit));
  }

 private:
  // Returns the mean gain of more iterations on the change in trial 0, or NaN if that is zero.
  double mean_gain(const Look& now) const {
    constexpr int iterations = 8;
    // This size is far above round-off in either precision, yet the response is nearly linear.
    constexpr double size = 2e-3;
    double norm = trials_.meter().max_norm(trials_[0]);
    double product = 1;
    for (int i = 0; i < iterations; ++i) {
      if (!(norm > 0 && std::isfinite(norm))) return std::numeric_limits<double>::quiet_NaN();
      for (const Shape shape : context_.discretisation.shapes()) {
        straddle_({context_.flow().solution()[shape], trials_.meter().elements(shape), size / norm,
                   trials_.writable(0)[shape], trials_.writable(1)[shape]},
                  context_.discretisation.part().blocks[shape].size());
      }
      trials_.take_increment(0, now);
      trials_.take_increment(1, now);
      trials_.set(0, trials_[0], -1, trials_[1]);
      norm = trials_.meter().max_norm(trials_[0]);
      product *= norm / (2 * size);
    }
    return std::pow(product, 1.0 / iterations);
  }

  ControllerContext context_;
  Trials trials_;
  Pointwise<StraddleMeans> straddle_;
};

// R = dU/dt obeys the linearised equations, so it grows as any wave does. A forward Euler step adds
// |R' - R|^2 to |R|^2 that the equations do not, R' being the next step's. Growth is blamed on the
// scheme only so far as it both happens and can be explained by that term.
class AmplificationWatch final : public InstabilityWatch {
 public:
  AmplificationWatch(const ControllerContext& context, double stable_dt)
      : context_(context), trials_(context), stable_dt_(stable_dt) {}

  void begin() override { log_gain_ = last_size_ = 0; }

  Index look(const Look& now) override {
    constexpr double max_gain = 2;
    // The cap keeps any one event, such as a shock's entry, from counting as instability.
    constexpr double max_at_once = 0.2;
    trials_.take_solution_increment(0, now);
    trials_.set(1, context_.flow().solution(), 1, trials_[0]);
    trials_.take_increment(1, now);
    trials_.set(1, trials_[1], -1, trials_[0]);
    const double change = trials_.meter().root_mean_square(trials_[0]);
    const double turn = trials_.meter().root_mean_square(trials_[1]) / change;
    const double size =
        context_.settings.time.controller == ControllerKind::local_cfl ? change : change / now.dt;

    // A change near round-off is noise, and a state that needs the filter has no next step.
    const bool is_clear = change > 1000 * context_.settings.round_off() && std::isfinite(turn);
    const double log_gain_a_step = is_clear ? 0.5 * std::log1p(turn * turn) : 0;
    if (const double last = std::exchange(last_size_, size); last > 0 && size > 0) {
      const double explained =
          std::min(static_cast<double>(now.steps) * log_gain_a_step, max_at_once);
      log_gain_ = std::max(0.0, log_gain_ + std::min(std::log(size / last), explained));
    }
    if (log_gain_ > std::log(max_gain)) {
      throw Breakdown(fmt::format("scheme = euler has amplified its waves {:.2g} times or more",
                                  std::exp(log_gain_)));
    }

    // A look costs about as much as 10 steps, so they are rare unless the waves are growing.
    constexpr double min_steps = 10;
    const double harmless_steps = 0.5 * max_at_once / max_log_gain_a_step();
    const double rarely = std::clamp(
        std::max(static_cast<double>(now.all_steps) / 8, harmless_steps), min_steps, 1e4);
    const double closely = std::clamp(0.5 * max_at_once / log_gain_a_step, min_steps, rarely);
    return static_cast<Index>(log_gain_ > 0.25 * max_at_once ? closely : rarely);
  }

 private:
  // A step amplifies the fastest wave by |1 + i lambda dt|. Only a fixed dt is known in advance.
  double max_log_gain_a_step() const {
    const TimeSettings& time = context_.settings.time;
    if (time.controller != ControllerKind::none) return std::numeric_limits<double>::infinity();
    return 0.5 * std::pow(time.stability_limit * time.dt / stable_dt_, 2);
  }

  ControllerContext context_;
  Trials trials_;
  double stable_dt_;
  double last_size_ = 0;
  double log_gain_ = 0;
};

}  // namespace

InstabilityWatches::InstabilityWatches(const ControllerContext& context, double stable_dt)
    : context_(context) {
  if (context.settings.physics.entropy_filter)
    watches_.push_back({std::make_unique<DtLimitWatch>(context)});
  if (context.settings.amplifies_waves())
    watches_.push_back({std::make_unique<AmplificationWatch>(context, stable_dt)});
}

// The first look follows the first step, for which a controller has chosen a dt.
void InstabilityWatches::begin(const IntegratorState& integrator) {
  first_step_ = integrator.step_count;
  for (auto& [watch, last_time, last, next] : watches_) {
    watch->begin();
    last_time = integrator.time;
    last = integrator.step_count;
    next = integrator.step_count + 1;
  }
}

Index InstabilityWatches::steps_left(const IntegratorState& integrator) const {
  Index left = std::numeric_limits<Index>::max();
  for (const Scheduled& scheduled : watches_)
    left = std::min(left, scheduled.next - integrator.step_count);
  return left;
}

void InstabilityWatches::look(const IntegratorState& integrator) {
  for (auto& [watch, last_time, last, next] : watches_) {
    if (integrator.step_count == last ||
        (integrator.step_count < next && integrator.time != integrator.end))
      continue;
    const Index steps = integrator.step_count - std::exchange(last, integrator.step_count);
    // Frequent output may have cut every step short.
    const double mean_dt =
        (integrator.time - std::exchange(last_time, integrator.time)) / static_cast<double>(steps);
    const TimeSettings& time = context_.settings.time;
    const double dt =
        std::min(mean_dt, time.controller == ControllerKind::cfl ? integrator.next_dt : time.dt);
    next = integrator.step_count +
           watch->look({integrator.time, dt, steps, integrator.step_count - first_step_});
    context_.publish(integrator.time);
  }
}

}  // namespace squall
