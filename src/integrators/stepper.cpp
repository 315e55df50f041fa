#include "integrators/stepper.hpp"

namespace squall {

Stepper::Stepper(const Job& job, const Discretisation& discretisation, const Settings& settings,
                 DeviceSolution& solution)
    : settings_(settings),
      spatial_(*solution.spatial),
      field_(solution.field),
      workspace_(solution.workspace),
      clock_(job.device(), 1),
      set_clock_(job.device()),
      tick_clock_(job.device()),
      graphs_(job.device()) {
  const FieldLayout& layout = spatial_.layout();
  workspace_.reserve(register_count(settings.time.scheme) - 1);
  if (settings.modal_filter)
    modal_filter_.emplace(job.device(), discretisation, layout, *settings.modal_filter);
  if (settings.time.controller == ControllerKind::local_cfl)
    local_dt_.emplace(layout, Precision::double_);
  if (settings.time.controller == ControllerKind::pi)
    errors_.emplace(job, 1, error_term_count(layout));
  step_ = list_step(FilterPass::apply);
  if (modal_filter_) step_before_modal_filter_ = list_step(FilterPass::defer);
}

// `at_end` says what the entropy filter does after the last stage.
LaunchList Stepper::list_step(FilterPass at_end) {
  LaunchList step;
  StageContext context{.time = {clock_.data(), 0}, .local_dt = local_dt()};
  if (errors_) context.error = {settings_.time.pi, errors_->terms()};
  for (const Stage& stage : settings_.time.scheme) {
    if (&stage == &settings_.time.scheme.back()) context.filter = at_end;
    for (MassFlowBc& bc : spatial_.mass_flow_bcs()) {
      const auto steer = [this, &bc, &stage, fraction = context.time.value] {
        bc.observe(now_.time + fraction * now_.dt,
                   numbered_register(field_, workspace_, stage.input).view());
      };
      step.add(steer, false);
    }
    step.add([this, &stage, context] { spatial_.stage(stage, field_, workspace_, context); },
             field_.traces.exchange().is_recordable());
    context.time.value = stage.next_time;
  }
  if (spatial_.reads_time()) step.add([this] { tick_clock_({clock_.data()}, 1); }, true);
  return step;
}

void Stepper::start(const RunState& state) {
  step_count_ = state.integrator.step_count;
  now_ = {state.integrator.time, 0};
  set_clock_({clock_.data(), now_}, 1);
  resume(spatial_.mass_flow_bcs(), state.boundaries, now_.time, field_.values.view());
  if (state.entropies) field_.entropy_minima.value().upload(*state.entropies);
  if (state.local_dt) local_dt_.value().upload(*state.local_dt);
  publish(state.entropies ? FilterPass::defer : FilterPass::apply);
  spatial_.clear_filter_uses();
}

RunState Stepper::state(const IntegratorState& integrator) const {
  RunState state{integrator};
  for (const MassFlowBc& bc : spatial_.mass_flow_bcs())
    state.boundaries[bc.boundary()] = bc.state();
  if (field_.entropy_minima) state.entropies = field_.entropy_minima->download();
  if (local_dt_) state.local_dt = local_dt_->download();
  return state;
}

void Stepper::advance(double time, double dt, Index steps) {
  set_clock({time, dt});
  while (modal_filter_ && steps >= steps_until_filter()) {
    steps -= steps_until_filter();
    take_plain_steps(steps_until_filter() - 1);
    run(step_before_modal_filter_);
    end_step();
  }
  take_plain_steps(steps);
  field_.traces.exchange().finish();
}

ReproducibleSum Stepper::attempt(double time, double dt) {
  set_clock({time, dt});
  run(step_);
  field_.traces.exchange().finish();
  return errors_->collect();
}

void Stepper::accept() {
  std::swap(field_.values, numbered_register(field_, workspace_, proposal_register));
  end_step();
}

void Stepper::reject(double time) {
  set_clock({time, now_.dt});
  publish();
}

void Stepper::set_clock(Clock value) {
  if (value.dt != now_.dt || (value.time != now_.time && spatial_.reads_time()))
    set_clock_({clock_.data(), value}, 1);
  now_ = value;
}

// Takes steps that no modal filter follows. Only an adaptive scheme swaps registers, and it never
// comes here, so a graph's addresses depend on the inbox alone.
void Stepper::take_plain_steps(Index steps) {
  step_count_ += steps;
  // A graph has an even number of stages, so that it ends on the set of slots that it began with.
  constexpr Index graph_stages = 96;
  const Index batch = 2 * (graph_stages / 2 / std::ssize(settings_.time.scheme));
  for (; step_.is_recordable() && steps >= batch; steps -= batch) {
    graphs_.replay(step_, batch, field_.inbox);
    for (Index step = 0; step < batch; ++step) now_.time += now_.dt;
  }
  for (; steps > 0; --steps) run(step_);
}

void Stepper::run(const LaunchList& step) {
  step.run();
  now_.time += now_.dt;
}

Index Stepper::steps_until_filter() const {
  return steps_until(step_count_, settings_.modal_filter->interval);
}

void Stepper::end_step() {
  const bool is_due = modal_filter_ && steps_until_filter() == 1;
  ++step_count_;
  if (!is_due) return;
  modal_filter_->apply(field_.values.writable());
  publish();
}

void Stepper::publish(FilterPass filter) {
  spatial_.publish(field_, {clock_.data(), 0}, filter);
}

PathOptions path_options(const Settings& settings,
                         const std::optional<PerShape<PatchFormat>>& fused_formats) {
  return {.precision = settings.precision,
          .fused_formats = fused_formats,
          .periodic_halo = settings.periodic_halo,
          .has_error_estimate = settings.time.controller == ControllerKind::pi,
          .has_local_dt = settings.time.controller == ControllerKind::local_cfl};
}

}  // namespace squall
