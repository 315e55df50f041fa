// controller = steady: implicit steps in pseudo-time, whose Courant number grows until they are
// Newton's (Kelley and Keyes, SIAM J. Numer. Anal. 35 (1998), 508-523). Explicit local steps start
// the flow, and smooth what a long step leaves at a shock. docs/method.md gives the rules.
#include "integrators/steady_judge.hpp"
#include "newton/implicit_step.hpp"

namespace squall {
namespace {

constexpr double first_cfl = 100;
constexpr double max_cfl = 1e7;  // Beyond this, the matrix of a closed domain is singular.

// The first bounds an update's relative change of any density or pressure. The Courant number aims
// to keep the update's norm below the second.
constexpr double max_change = 0.3;
constexpr double max_mean_change = 0.1;

// A new preconditioner costs about as much as 20 linear iterations, so an old one gets no more.
constexpr LinearSolve fresh_goal{120, 0.05};
constexpr LinearSolve stale_goal{20, 0.05};

// A step whose residual ratio is above the first was not well predicted. One above the second is
// taken back.
constexpr double poor_ratio = 0.7;
constexpr double max_ratio = 100;

constexpr Index starting_steps = 200;
constexpr Index smoothing_steps = 100;
constexpr Index fallback_steps = 2000;

// A run has stalled if this many iterations do not halve its residual.
constexpr Index patience = 20;

// Decides when the preconditioner has to follow the Jacobian.
class PreconditionerAge {
 public:
  // Returns whether the solve at this Courant number needs a new one.
  bool renews(double cfl) {
    const bool is_old = change_ > 2 * max_change || cfl > 100 * cfl_ || 4 * cfl < cfl_;
    if (!is_old) return false;
    cfl_ = cfl;
    change_ = 0;
    return true;
  }

  void add_change(double change) { change_ += change; }
  void expire() { cfl_ = 0; }

 private:
  double cfl_ = 0;
  double change_ = 0;
};

class SteadyController final : public Controller {
 public:
  explicit SteadyController(const ControllerContext& context)
      : step_(context.job, context.discretisation, context.settings.physics, context.solution),
        context_(context),
        rates_(context.make_wave_rates()),
        judge_(context) {
    context.update_at_each_step(rates_);
  }

  std::size_t host_bytes() const override { return step_.host_bytes(); }

  void begin(IntegratorState& integrator) override {
    age_.expire();
    context_.update(rates_);
    judge_.begin(integrator);
  }

  void advance(IntegratorState& integrator, double target, Index /*max_steps*/) override {
    NewtonState& newton = integrator.newton;
    const Index evaluations = step_.evaluations();
    if (newton.cfl < 1 || newton.stalled_steps >= patience) start_afresh(newton);
    const Outcome outcome = iterate(newton);
    newton.cfl = std::min(newton.cfl * outcome.cfl_factor, max_cfl);
    newton.evaluations += step_.evaluations() - evaluations;
    context_.publish(0);

    const TimeSettings& time = context_.settings.time;
    const StepPlan plan = time.landing().plan(integrator.time, target, time.dt);
    integrator.record(plan, target);
    // A restart from this time would make a new preconditioner, and should give the same bits.
    if (plan.lands) age_.expire();
    judge(integrator, outcome);
  }

 private:
  struct Outcome {
    double cfl_factor;
    bool is_whole = false;  // The step was solved for, and taken in full.
  };

  // If the local steps blow up, fewer are taken. Gas at rest needs some: a far field changes from
  // inflow to outflow there, and so has no Jacobian.
  void start_afresh(NewtonState& newton) {
    start_step();
    Index steps = newton.cfl == 0 ? starting_steps : fallback_steps;
    while (!try_local_steps(newton, steps) && steps > 1) {
      context_.publish(0);
      steps = std::max<Index>(steps / 8, 1);
    }
    context_.publish(0);
    age_.expire();
    newton.cfl = first_cfl;
    newton.stalled_steps = 0;
  }

  Outcome iterate(NewtonState& newton) {
    start_step();
    const bool is_fresh = age_.renews(newton.cfl);
    const LinearSolve solve = step_.solve(newton.cfl, is_fresh ? fresh_goal : stale_goal, is_fresh);
    newton.linear_iterations += solve.iterations;
    const double change = step_.limit_change(max_change);
    if (!std::isfinite(change)) return take_back();

    double fraction = 1;
    step_.apply();
    double ratio = step_.unsteady_ratio();
    for (; std::isinf(ratio) && fraction > 0.1; fraction /= 2) {
      step_.scale_update(0.5);
      step_.apply();
      ratio = step_.unsteady_ratio();
    }
    age_.add_change(std::min(change, max_change));
    if (ratio > poor_ratio || fraction < 1 || solve.iterations >= stale_goal.iterations)
      age_.expire();
    if (ratio > poor_ratio && std::isfinite(ratio)) {
      const std::optional<double> smoothed = try_local_steps(newton, smoothing_steps);
      // A worse state from which local steps blow up is too near a vacuum to go on from.
      if (!smoothed && ratio > 1) return take_back();
      ratio = smoothed.value_or(ratio);
    }
    if (ratio > max_ratio) return take_back();

    if (solve.reduction > 0.5) return {is_fresh ? 0.25 : 1};
    if (fraction < 1) return {fraction};
    // Far from the answer, Newton's step heads for a vacuum, where every flux is zero.
    const double for_size = max_mean_change / step_.update_norm();
    return {std::clamp(std::min(1.5 / ratio, for_size), 0.25, 10.0), change <= max_change};
  }

  Outcome take_back() {
    step_.scale_update(0);
    step_.apply();
    age_.expire();
    return {0.1};
  }

  // Returns the residual ratio after the steps. If they blow up, it undoes them and returns
  // nothing.
  std::optional<double> try_local_steps(NewtonState& newton, Index steps) {
    context_.stepper.advance({{0, 1}, 0, false}, steps);
    newton.evaluations += steps * std::ssize(context_.settings.time.scheme);
    const double ratio = step_.steady_ratio();
    if (ratio <= max_ratio) return ratio;
    step_.apply();
    return std::nullopt;
  }

  void judge(IntegratorState& integrator, const Outcome& outcome) {
    // The forces also stand still when the steps are merely short.
    if (!outcome.is_whole || outcome.cfl_factor < 1) integrator.settling = {};
    context_.update(rates_);
    judge_.check(integrator, true);
    if (integrator.steadiness != Steadiness::unsteady) integrator.end = integrator.time;

    NewtonState& newton = integrator.newton;
    ++newton.stalled_steps;
    if (newton.halved_residual > 0 && integrator.residual > newton.halved_residual) return;
    newton.halved_residual = integrator.residual / 2;
    newton.stalled_steps = 0;
  }

  void start_step() {
    context_.update(rates_);
    step_.start(*context_.stepper.local_dt(), context_.settings.time.cfl.number);
  }

  ImplicitStep step_;  // This calls MPI as it is made, so it comes before anything that may fail.
  ControllerContext context_;
  WaveRates rates_;
  SteadyJudge judge_;
  PreconditionerAge age_;
};

}  // namespace

std::unique_ptr<Controller> make_steady_controller(const ControllerContext& context) {
  return std::make_unique<SteadyController>(context);
}

}  // namespace squall
