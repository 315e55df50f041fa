#include "integrators/stepper.hpp"

#include "rhs/modal_filter.hpp"
#include "rhs/spatial_operator.hpp"

namespace squall {
namespace {

using Formats = std::optional<PerShape<PatchFormat>>;

template <class T>
class TypedStepper final : public Stepper {
 public:
  TypedStepper(const Job& job, const Discretisation& discretisation, const Settings& settings,
               const std::vector<BoundaryCondition>& conditions, const Formats& formats)
      : device_(job.device()),
        settings_(settings),
        stages_(job, discretisation, settings, conditions, formats) {
    if (settings.modal_filter)
      modal_filter_.emplace(device_, discretisation, stages_.formats(), *settings.modal_filter);
  }

  void start(const RunState& state) override {
    steps_ = state.integrator.step_count;
    now_ = {state.integrator.time, 0};
    set_clock_({clock_.data(), now_}, 1);
    for (MassFlowBc& bc : mass_flow_bcs()) {
      const auto saved = state.boundaries.find(bc.boundary());
      saved != state.boundaries.end() ? bc.restore(saved->second) : bc.begin(now_.time, solution());
    }
    stages_.restore(state);
    publish(state.entropies ? FilterPass::defer : FilterPass::apply);
    stages_.clear_filter_uses();
  }

  RunState state(const IntegratorState& integrator) override {
    RunState state{integrator};
    for (const MassFlowBc& bc : mass_flow_bcs()) state.boundaries[bc.boundary()] = bc.state();
    stages_.save(state);
    return state;
  }

  void advance(double time, double dt, Index steps) override {
    set_clock({time, dt});
    while (modal_filter_ && steps >= steps_until_filter()) {
      steps -= steps_until_filter();
      take_steps(steps_until_filter() - 1);
      run_step(FilterPass::defer);
      end_step();
    }
    take_steps(steps);
    stages_.finish_halo();
  }

  ReproducibleSum attempt(double time, double dt) override {
    set_clock({time, dt});
    run_step(FilterPass::skip);
    stages_.finish_halo();
    return stages_.errors().collect();
  }

  void accept() override {
    stages_.swap_registers(0, proposal_register);
    end_step();
  }

  void reject(double time) override {
    set_clock({time, now_.dt});
    publish();
  }

  void reserve_slope() override { stages_.reserve_registers(slope_register + 1); }

  SolutionViews rhs(double time) override {
    set_clock_({slope_clock_.data(), {time, 1}}, 1);
    stages_.run_slope(0, slope_register, slope_clock_.data(), false);
    return stages_.views(slope_register);
  }

  void reserve_gradient() override { stages_.reserve_registers(slope_register + 2); }

  Gradient<SolutionViews> gradient() override {
    stages_.run_gradient(slope_register, slope_register + 1);
    return {stages_.views(slope_register), stages_.views(slope_register + 1)};
  }

  void reserve_trials() override { stages_.reserve_registers(slope_register + 2); }

  void take_increment(int trial, double time, double dt) override {
    const int number = slope_register + trial;
    const Clock* clock = slope_clock_.data();
    set_clock_({slope_clock_.data(), {time, dt}}, 1);
    publish(number, clock, FilterPass::skip);
    stages_.run_slope(number, number, clock, true);
    publish(0, clock, FilterPass::defer);
  }

  SolutionViews trial(int number) const override { return stages_.views(slope_register + number); }
  Index filter_uses() const override { return stages_.filter_uses(); }
  bool reads_time() const override { return stages_.reads_time(); }
  GhostView ghosts() const override { return stages_.ghosts(); }
  std::vector<MassFlowBc>& mass_flow_bcs() override { return stages_.mass_flow_bcs(); }
  SolutionViews solution() const override { return stages_.views(0); }
  double* local_dt(Shape shape) const override { return stages_.local_dt(shape); }
  const ShapeStorage& format(Shape shape) const override { return stages_.formats()[shape]; }
  const PatchLayout& layout() const override { return stages_.layout(); }
  double halo_seconds() const override { return stages_.halo_seconds(); }

 private:
  static constexpr int recorded_stages = 96;
  static constexpr int slope_register = 1;  // between steps, only register 0 is in use

  void set_clock(Clock value) {
    if (value.dt != now_.dt || (value.time != now_.time && stages_.reads_time())) {
      set_clock_({clock_.data(), value}, 1);
    }
    now_ = value;
  }

  // Steps that no modal filter follows.
  void take_steps(Index steps) {
    steps_ += steps;
    const auto run = [this](Index count) {
      for (Index dt = 0; dt < count; ++dt) run_step(FilterPass::apply);
    };
    // An even number of stages ends on the set of slots it began with.
    const Index batch = 2 * (recorded_stages / 2 / std::ssize(settings_.time.scheme));
    for (; !stages_.needs_host() && steps >= batch; steps -= batch) {
      Clock after = now_;
      for (Index dt = 0; dt < batch; ++dt) after.time += after.dt;
      std::function<void()>& replay = recordings_[stages_.inbox()];
      if (!replay) replay = device_.record([run, batch] { run(batch); });
      replay();
      now_ = after;
    }
    run(steps);
  }

  void run_step(FilterPass at_end) {
    double start = 0;
    for (const Stage& stage : settings_.time.scheme) {
      for (MassFlowBc& bc : stages_.mass_flow_bcs()) {
        bc.observe(now_.time + start * now_.dt, stages_.views(stage.input));
      }
      stages_.run(stage, clock_.data(), start,
                  &stage == &settings_.time.scheme.back() ? at_end : FilterPass::apply);
      start = stage.next_time;
    }
    now_.time += now_.dt;
    if (stages_.reads_time()) tick_clock_({clock_.data()}, 1);
  }

  Index steps_until_filter() const { return steps_until(steps_, settings_.modal_filter->interval); }

  void end_step() {
    const bool is_due = modal_filter_ && steps_until_filter() == 1;
    ++steps_;
    if (!is_due) return;
    modal_filter_->apply(solution());
    publish();
  }

  // Makes the slots those of the solution, at the clock's time.
  void publish(FilterPass filter = FilterPass::apply) { publish(0, clock_.data(), filter); }

  void publish(int number, const Clock* clock, FilterPass filter) {
    stages_.run({Update::none, number, number}, clock, 0, filter);
    stages_.finish_halo();
  }

  Device& device_;
  const Settings& settings_;
  StageRunner<T> stages_;
  std::optional<ModalFilter> modal_filter_;
  Index steps_ = 0;
  Clock now_{0, 0};  // as on the device, where the time is kept only if something reads it
  std::array<std::function<void()>, 2> recordings_;  // by inbox
  Buffer<Clock> clock_{device_, 1};
  Buffer<Clock> slope_clock_{device_, 1};
  Pointwise<SetClock> set_clock_{device_};
  Pointwise<TickClock> tick_clock_{device_};
};

}  // namespace

Formats fused_formats(const Device& device, const Discretisation& discretisation,
                      const Settings& settings) {
  PerShape<PatchFormat> formats;
  for (const Shape shape : discretisation.shapes()) {
    const std::optional<PatchFormat> format = device.patch_format(
        {shape, discretisation.order(), settings.precision,
         discretisation.part().blocks[shape].size(), settings.viscous.has_value()});
    if (!format) return std::nullopt;
    formats[shape] = *format;
  }
  return formats;
}

std::unique_ptr<Stepper> make_stepper(const Job& job, const Discretisation& discretisation,
                                      const Settings& settings,
                                      const std::vector<BoundaryCondition>& conditions,
                                      const Formats& formats) {
  if (settings.precision == Precision::single) {
    return std::make_unique<TypedStepper<float>>(job, discretisation, settings, conditions,
                                                 formats);
  }
  return std::make_unique<TypedStepper<double>>(job, discretisation, settings, conditions, formats);
}

}  // namespace squall
