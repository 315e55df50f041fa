#include "integrators/stepper.hpp"

namespace squall {

Stepper::Stepper(const Job& job, const Discretisation& discretisation, const Settings& settings,
                 DeviceSolution& solution)
    : device_(job.device()),
      settings_(settings),
      spatial_(*solution.spatial),
      field_(solution.field),
      workspace_(solution.workspace),
      runs_ahead_(device_.is_asynchronous() &&
                  (job.mpi_type() == MpiType::direct ||
                   (job.world().size() == 1 && spatial_.patches().halo_slots == 0))),
      ledger_(device_),
      end_step_(device_),
      graphs_(device_) {
  const FieldLayout& layout = spatial_.layout();
  workspace_.reserve(register_count(settings.time.scheme) - 1);
  if (settings.modal_filter)
    modal_filter_.emplace(device_, discretisation, layout, *settings.modal_filter);
  if (settings.time.is_steady()) local_dt_.emplace(layout, Precision::double_);
}

void Stepper::steer(Steering steering) {
  steering_ = std::move(steering);
  if (!steering_.chooses_dt || !runs_ahead_ || !modal_filter_) return;
  modal_task_ = ledger_.add_task(settings_.modal_filter->interval,
                                 [this](const Moment& /*moment*/) { apply_modal_filter(); });
}

// If the host chooses the steps, a pause between two graphs costs nothing, since it does not wait.
StepTask* Stepper::attach(Index interval, StepTask::Work work) {
  if (!runs_ahead_ || interval > (steering_.chooses_dt ? short_interval : 1)) return nullptr;
  return ledger_.add_task(interval, std::move(work));
}

void Stepper::list_steps() {
  graphs_.clear();
  step_ = list_step(false);
  if (modal_filter_) step_with_modal_filter_ = list_step(true);
  tasks_listed_ = ledger_.tasks_on();
}

LaunchList Stepper::list_step(bool has_modal_filter) {
  LaunchList step = steering_.before;
  list_stages(step, has_modal_filter ? FilterPass::defer : FilterPass::apply);

  const Ledger ledger = ledger_.view(steering_.chooses_dt);
  if (steering_.judge) {
    step.add([this, ledger] { steering_.judge(ledger); });
    step.add([this] { swap_with_proposal(); });
  } else if (keeps_time()) {
    step.add([this, ledger] { end_step_({ledger, settings_.time.cfl.interval}, 1); });
  }

  if (has_modal_filter && modal_task_ == nullptr) step.add([this] { apply_modal_filter(); });
  for (const StepTask& task : ledger_.tasks()) {
    if (&task == modal_task_ ? has_modal_filter : task.is_on())
      step.add([&task] { task.queue(); }, guard(task.is_due()));
  }
  return step;
}

// `at_end` says what the entropy filter does after the last stage.
void Stepper::list_stages(LaunchList& step, FilterPass at_end) {
  const int* const is_running = guard(&progress()->is_running);
  const int* const is_advancing = steering_.judge ? guard(&progress()->is_advancing) : is_running;
  StageContext context{.time = {ledger_.clock(), 0}, .local_dt = local_dt()};
  if (steering_.judge) context.error = {settings_.time.pi, steering_.errors};
  for (const Stage& stage : settings_.time.scheme) {
    const bool is_last = &stage == &settings_.time.scheme.back();
    if (is_last) {
      context.filter = at_end;
      context.rates = steering_.rates;
    }
    for (MassFlowBc& bc : spatial_.mass_flow_bcs()) {
      step.add(
          [this, &bc, &stage, time = context.time] {
            const SolutionViews input = numbered_register(field_, workspace_, stage.input).view();
            runs_ahead_ ? bc.observe_on_device(time, input)
                        : bc.observe(Instant{&now_, time.value}.time(), input);
          },
          is_advancing);
    }
    step.add([this, &stage, context] { spatial_.stage(stage, field_, workspace_, context); },
             is_last ? is_running : is_advancing);
    context.time.value = stage.next_time;
  }
}

void Stepper::start(const RunState& state) {
  step_count_ = state.integrator.step_count;
  now_ = {state.integrator.time, 0};
  ledger_.set({now_});
  for (StepTask& task : ledger_.tasks()) task.stop();
  if (modal_task_ != nullptr) modal_task_->resume(step_count_, {});
  list_steps();
  resume(spatial_.mass_flow_bcs(), state.boundaries, now_.time, field_.values.view());
  if (state.entropies) field_.entropy_minima.value().upload(*state.entropies);
  if (state.local_dt) local_dt_.value().upload(*state.local_dt);
  publish(state.entropies ? FilterPass::defer : FilterPass::apply);
  spatial_.clear_filter_uses();
}

RunState Stepper::state(const IntegratorState& integrator) const {
  RunState state{integrator, states_of(spatial_.mass_flow_bcs())};
  if (field_.entropy_minima) state.entropies = field_.entropy_minima->download();
  if (local_dt_) state.local_dt = local_dt_->download();
  return state;
}

void Stepper::advance(const Progress& first, Index steps) {
  if (first.clock.dt != now_.dt || keeps_time()) ledger_.set(first);
  now_ = first.clock;
  take_steps(steps);
  field_.traces.exchange().finish();
}

Progress Stepper::let_device_steer(const Progress& first, Index max_attempts,
                                   IntegratorState& integrator) {
  ledger_.set(first);
  now_ = first.clock;
  const Progress last =
      runs_ahead_ ? attempt_steps(first, max_attempts, integrator) : attempt_one_step(integrator);
  step_count_ = integrator.step_count;
  if (last.is_rejected) {
    swap_with_proposal();
    publish();
  }
  return last;
}

Progress Stepper::attempt_steps(const Progress& first, Index max_attempts,
                                IntegratorState& integrator) {
  const Phase start = phase();
  const Index count = attempts_to_queue(first, max_attempts);
  take_steps(count);
  const Progress last = ledger_.read(count, integrator);
  const Index steps_run = last.attempts + last.undoings;
  set_phase(start, steps_run);
  if (steps_run < count) spatial_.recover(field_);
  if (last.attempts > 1) recent_dt_ = (last.clock.time - first.clock.time) / last.attempts;
  return last;
}

// Without guards, the modal filter must wait for the verdict.
Progress Stepper::attempt_one_step(IntegratorState& integrator) {
  step_.run(device_);
  field_.traces.exchange().finish();
  const Progress last = ledger_.read(1, integrator);
  if (!last.is_rejected && modal_filter_ && steps_until_filter() == 1) apply_modal_filter();
  return last;
}

// Attempts after the landing are called off, but they are not free.
Index Stepper::attempts_to_queue(const Progress& first, Index max_attempts) const {
  const double dt = std::max(first.next_dt, recent_dt_);
  const double to_target = dt > 0 ? std::ceil((first.target - first.clock.time) / dt) : 1;
  Index count = std::min(max_attempts, DeviceLedger::max_attempts);
  if (to_target < static_cast<double>(count)) count = std::max<Index>(1, std::llround(to_target));
  // Rejections put off the step that the modal filter follows.
  if (steering_.judge && modal_filter_ && !lists_modal_filter_always())
    count = std::min(count, steps_until_filter());
  return count;
}

// The steps are counted as if none were rejected or called off.
void Stepper::take_steps(Index steps) {
  if (tasks_listed_ != ledger_.tasks_on()) list_steps();
  const bool is_always_filtered = lists_modal_filter_always();
  while (modal_filter_ && !is_always_filtered && steps >= steps_until_filter()) {
    steps -= steps_until_filter();
    repeat(step_, steps_until_filter() - 1);
    repeat(step_with_modal_filter_, 1);
  }
  repeat(is_always_filtered ? step_with_modal_filter_ : step_, steps);
  if (!runs_ahead_) return;
  for (MassFlowBc& bc : spatial_.mass_flow_bcs()) bc.catch_up();
}

void Stepper::repeat(const LaunchList& step, Index times) {
  step_count_ += times;
  for (; !runs_ahead_ && times > 0; --times) {
    step.run(device_);
    now_.time += now_.dt;
  }
  constexpr Index graph_stages = 96;
  while (times > 0) {
    const Index batch = std::min(times, graph_stages / std::ssize(settings_.time.scheme));
    const Phase start = phase();
    graphs_.replay(step, batch, start);
    set_phase(start, batch);
    times -= batch;
  }
}

// A replay does not move the host's pointers, and a step that is called off does not move the data.
void Stepper::set_phase(Phase start, Index steps_later) {
  field_.inbox =
      static_cast<int>((start.first + steps_later * std::ssize(settings_.time.scheme)) % 2);
  const bool has_swapped = steering_.judge && steps_later % 2 == 1;
  if (is_swapped_ != (start.second != has_swapped)) swap_with_proposal();
}

void Stepper::swap_with_proposal() {
  std::swap(field_.values, proposal());
  is_swapped_ = !is_swapped_;
}

// Launches need guards only if the device chooses the steps.
const int* Stepper::guard(const int* flag) const {
  return steering_.chooses_dt && runs_ahead_ ? flag : nullptr;
}

bool Stepper::keeps_time() const {
  return steering_.chooses_dt || spatial_.reads_time() || ledger_.tasks_on() > 0;
}

bool Stepper::lists_modal_filter_always() const {
  return modal_filter_ &&
         settings_.modal_filter->interval <= (steering_.judge ? short_interval : 1);
}

Index Stepper::steps_until_filter() const {
  return steps_until(step_count_, settings_.modal_filter->interval);
}

void Stepper::apply_modal_filter() {
  modal_filter_->apply(field_.values.writable());
  publish();
}

void Stepper::publish(FilterPass filter) {
  spatial_.publish(field_, {ledger_.clock(), 0}, filter);
}

PathOptions path_options(const Settings& settings,
                         const std::optional<PerShape<PatchFormat>>& fused_formats) {
  const TimeSettings& time = settings.time;
  return {.precision = settings.precision,
          .fused_formats = fused_formats,
          .periodic_halo = settings.periodic_halo,
          .has_error_estimate = time.controller == ControllerKind::pi,
          .has_local_dt = time.is_steady(),
          .has_rates = time.controller == ControllerKind::cfl && time.cfl.interval == 1 &&
                       fused_formats && !settings.modal_filter && settings.dimensions == 2,
          .is_guarded = may_steer_on_device(time)};
}

bool may_steer_on_device(const TimeSettings& time) {
  return time.controller == ControllerKind::pi ||
         (time.controller == ControllerKind::cfl && time.cfl.interval <= short_interval);
}

}  // namespace squall
