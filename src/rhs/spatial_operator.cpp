#include "rhs/spatial_operator.hpp"

#include "rhs/boundary_data.hpp"
#include "rhs/entropy_filter_tables.hpp"
#include "rhs/source_terms.hpp"

namespace squall {
namespace {

template <class T>
class TypedOperator final : public SpatialOperator {
 public:
  TypedOperator(const Job& job, const Discretisation& discretisation, const Physics& physics,
                const std::vector<BoundaryCondition>& conditions, double start_time,
                const PathOptions& options)
      : job_(job),
        discretisation_(discretisation),
        physics_(physics),
        has_error_estimate_(options.has_error_estimate),
        can_find_rates_(options.has_rates),
        patches_(lay_out_patches(discretisation.part(), physics, options)),
        boundaries_(job, discretisation, patches_, conditions, start_time),
        path_(make_path<T>(path_inputs(job, discretisation, physics, conditions, patches_, options),
                           options)),
        layout_(job.device(), precision_of<T>, storage()) {
    if (physics.viscous)
      one_sided_fluxes_.emplace(job, patches_, slot_shape(false, patches_.flux_slots), 1,
                                patches_.gets_no_flux);
    Device& device = job.device();
    for (const Shape shape : discretisation.shapes()) {
      if (physics.entropy_filter) {
        filters_[shape] = {device, discretisation, patches_.blocks[shape],
                           shape,  layout_[shape], *physics.entropy_filter};
      }
      if (physics.has_source())
        sources_[shape] = {device, discretisation, shape, layout_[shape], physics};
    }
  }

  int dimensions() const override { return discretisation_.dimensions(); }
  const PatchLayout& patches() const override { return patches_; }
  const FieldLayout& layout() const override { return layout_; }

  Field make_field() const override {
    const SlotShape slots = slot_shape(physics_.entropy_filter.has_value(), patches_.local_slots);
    Field field{Register(layout_), Slots(job_, patches_, slots, 2), 0, {}, {}};
    if (physics_.entropy_filter) field.entropy_minima.emplace(layout_, precision_of<T>);
    for (const Shape shape : discretisation_.shapes()) {
      field.element_traces[shape] =
          Buffer<std::byte>(job_.device(), path_->element_trace_values(shape) * sizeof(T));
    }
    return field;
  }

  void stage(const Stage& stage, Field& field, Workspace& workspace,
             const StageContext& context) override {
    if (context.time.clock == nullptr || context.error.has_value() != has_error_estimate_)
      throw std::logic_error("a stage needs a clock, and the error estimate that it was built for");
    const auto at = [&](int number) -> Register& {
      return numbered_register(field, workspace, number);
    };
    PassArguments<T> pass = bind(stage, field,
                                 {at(stage.input), at(stage.base), at(stage.extra),
                                  at(stage.output), at(context.error ? error_register : 0)},
                                 context);
    if (const auto& measure = context.rates) {
      pass.rates =
          measure->rates->arguments(at(stage.output).view(), field.traces.ghosts(1 - field.inbox),
                                    measure->max_rate, nullptr);
    }
    evaluate_sources(pass, context.time);
    boundaries_.update({context.time.clock, stage.next_time});
    take_rhs(pass, field, next_inbox(field));
  }

  void publish(Field& field, Instant time, FilterPass filter) override {
    Exchange& traces = field.traces.exchange();
    traces.connect();
    if (one_sided_fluxes_) one_sided_fluxes_->exchange().connect();
    traces.drain();
    PassArguments<T> pass =
        bind({Update::none}, field, Operands::of(field.values, field.values), {time, filter});
    // The new traces go into the same set of slots, so that a guard may call the pass off.
    send_to(pass, field.traces.to_write<T>(field.inbox));
    boundaries_.update(time);
    run_pass(pass, ViscousPass::none, traces, {&traces, field.inbox});
    traces.finish();
  }

  void recover(Field& field) override {
    path_->find_element_traces(
        bind({Update::none}, field, Operands::of(field.values, field.values), {}));
  }

  void rhs_of_published(Instant time, Field& in, Register& out, RhsScale scale) override {
    set_clock_({clock_.data(), time, scale.dt}, 1);
    const Instant now{clock_.data(), 0};
    PassArguments<T> pass = bind({Update::rhs}, in, Operands::of(in.values, out),
                                 {now, FilterPass::skip, scale.local_dt});
    // Nobody wants the traces of dU/dt, and a neighbour must not find them.
    send_to(pass, in.traces.to_read<T>(1 - in.inbox));
    evaluate_sources(pass, now);
    take_rhs(pass, in, {});
    if (one_sided_fluxes_) one_sided_fluxes_->exchange().drain();
  }

  void gradient(Field& in, Workspace& workspace) override {
    PassArguments<T> pass =
        bind({Update::rhs}, in, Operands::of(in.values, in.values), {{}, FilterPass::skip});
    for (const Shape shape : discretisation_.shapes()) {
      pass.stages[shape].viscous.gradient = make_vec<3>(
          [&](int axis) { return axis < dimensions() ? workspace[axis].data<T>(shape) : nullptr; });
    }
    run_pass(pass, ViscousPass::gradients, in.traces.exchange(), {});
  }

  void retune(const std::vector<BoundaryCondition>& conditions,
              const std::optional<Program>& source, double time) override {
    boundaries_.retune(conditions, time);
    for (const Shape shape : discretisation_.shapes()) {
      if (source) sources_[shape].retune(*source);
    }
  }

  bool can_find_rates() const override { return can_find_rates_; }

  bool reads_time() const override {
    return !boundaries_.is_steady() || physics_.turbulence ||
           (physics_.source && physics_.source->reads_input(FieldArguments::time_input));
  }

  std::vector<MassFlowBc>& mass_flow_bcs() override { return boundaries_.mass_flow_bcs(); }

  Index filter_uses() const override { return sum_over(filters_, &EntropyFilterTables<T>::uses); }

  void clear_filter_uses() override {
    for (EntropyFilterTables<T>& filter : filters_.values) filter.clear_uses();
  }

  double halo_seconds() const override {
    return one_sided_fluxes_ ? one_sided_fluxes_->exchange().seconds_waited() : 0;
  }

 private:
  // A pass is given every register, although its Update may touch only some.
  struct Operands {
    Register &input, &base, &extra, &output, &error;

    static Operands of(Register& input, Register& output) {
      return {input, input, output, output, output};
    }
  };

  // Names the set of slots that a pass sends. A null exchange means that it sends none.
  struct Outgoing {
    Exchange* exchange;
    int set;
  };

  SlotShape slot_shape(bool has_entropy, int local_slots) const {
    return {precision_of<T>, discretisation_.dimensions(), discretisation_.face_points(),
            has_entropy, local_slots};
  }

  static Outgoing next_inbox(Field& field) {
    field.inbox = 1 - field.inbox;
    return {&field.traces.exchange(), field.inbox};
  }

  static void send_to(PassArguments<T>& pass, const SlotSet<T>& slots) {
    for (StageArguments<T>& stage : pass.stages.values) stage.outbox.slots = slots;
  }

  // The viscous fluxes need the neighbours' gradients, which takes a pass and an exchange more.
  void take_rhs(const PassArguments<T>& pass, Field& field, Outgoing outgoing) {
    Exchange& traces = field.traces.exchange();
    if (!one_sided_fluxes_) return run_pass(pass, ViscousPass::none, traces, outgoing);
    Exchange& fluxes = one_sided_fluxes_->exchange();
    run_pass(pass, ViscousPass::one_sided, traces, {&fluxes, 0});
    run_pass(pass, ViscousPass::fluxes, fluxes, outgoing);
  }

  void run_pass(PassArguments<T> pass, ViscousPass kind, Exchange& incoming, Outgoing outgoing) {
    for (StageArguments<T>& stage : pass.stages.values) {
      stage.viscous.pass = kind;
      if (stage.viscous.is_gradient_pass()) stage.filter.pass = FilterPass::skip;
      if (kind == ViscousPass::one_sided)
        stage.viscous.one_sided_fluxes = one_sided_fluxes_.value().to_write<T>(0);
    }
    // A rank whose halo is already in may be holding up its neighbours, so it serves them first. It
    // can then fall nearly two passes behind them, not one, before they have to wait.
    const bool is_halo_first = path_->has_independent_parts() && incoming.has_arrived();
    if (!is_halo_first) path_->run_local_part(pass);
    incoming.finish();
    const Queue queue = path_->run_halo_part(pass);
    if (outgoing.exchange != nullptr) outgoing.exchange->start(outgoing.set, queue);
    if (is_halo_first) path_->run_local_part(pass);
  }

  void evaluate_sources(PassArguments<T>& pass, Instant time) {
    for (const Shape shape : discretisation_.shapes()) {
      StageRegisters<T>& registers = pass.stages[shape].registers;
      registers.source = sources_[shape].evaluate(registers.input, time);
    }
  }

  PassArguments<T> bind(const Stage& stage, Field& field, const Operands& operands,
                        const StageContext& context) const {
    PassArguments<T> pass{};
    for (const Shape shape : discretisation_.shapes()) {
      StageArguments<T>& arguments = pass.stages[shape];
      arguments.gas = {static_cast<T>(physics_.gamma)};
      arguments.riemann = physics_.riemann;
      arguments.registers = bind_registers(stage, shape, operands, context);
      arguments.inbox = field.traces.to_read<T>(field.inbox);
      arguments.outbox = boundaries_.outbox(field.traces.to_write<T>(1 - field.inbox));
      if (const auto& minima = field.entropy_minima)
        arguments.filter = filters_[shape].arguments(context.filter, minima->data<T>(shape));
      if (const auto& viscous = physics_.viscous) {
        arguments.viscous = {ViscousPass::none,
                             {viscous->viscosity.as<T>(), viscous->artificial.has_value()},
                             viscous->ldg.as<T>(),
                             one_sided_fluxes_->to_read<T>(0),
                             viscous->artificial.value_or(ArtificialViscosity{})};
      }
      pass.element_traces[shape] = reinterpret_cast<T*>(field.element_traces[shape].data());
    }
    return pass;
  }

  StageRegisters<T> bind_registers(const Stage& stage, Shape shape, const Operands& operands,
                                   const StageContext& context) const {
    const auto data = [&](Register& values) { return values.data<T>(shape); };
    // A kernel that has an error estimate counts on the array, even where it leaves it alone.
    ErrorEstimate<T> error{};
    if (has_error_estimate_) error.values = data(operands.error);
    if (context.error) {
      const PiSettings& tolerances = context.error->tolerances;
      error = {error.values,
               static_cast<T>(stage.error_weight),
               static_cast<T>(stage.extra_error_weight),
               static_cast<T>(tolerances.absolute_tolerance),
               static_cast<T>(tolerances.relative_tolerance),
               tolerances.is_uniform,
               context.error->squares};
    }
    return {.update = stage.update,
            .weight = static_cast<T>(stage.weight),
            .extra_weight = static_cast<T>(stage.extra_weight),
            .input = data(operands.input),
            .base = data(operands.base),
            .extra = data(operands.extra),
            .output = data(operands.output),
            .source = nullptr,
            .clock = context.time.clock,
            .local_dt = context.local_dt ? context.local_dt->data<double>(shape) : nullptr,
            .error = error};
  }

  PerShape<ShapeStorage> storage() const {
    PerShape<ShapeStorage> storage;
    for (const Shape shape : discretisation_.shapes()) storage[shape] = path_->storage(shape);
    return storage;
  }

  const Job& job_;
  const Discretisation& discretisation_;
  const Physics& physics_;
  bool has_error_estimate_;
  bool can_find_rates_;
  PatchLayout patches_;
  BoundaryData<T> boundaries_;
  std::unique_ptr<KernelPath<T>> path_;
  FieldLayout layout_;
  std::optional<Slots> one_sided_fluxes_;
  PerShape<EntropyFilterTables<T>> filters_;
  PerShape<SourceTerms<T>> sources_;
  Buffer<Clock> clock_{job_.device(), 1};  // This clock serves `rhs`. A stage brings its own.
  Pointwise<SetClock> set_clock_{job_.device()};
};

}  // namespace

std::unique_ptr<SpatialOperator> make_spatial_operator(
    const Job& job, const Discretisation& discretisation, const Physics& physics,
    const std::vector<BoundaryCondition>& conditions, double start_time,
    const PathOptions& options) {
  if (options.precision == Precision::single)
    return std::make_unique<TypedOperator<float>>(job, discretisation, physics, conditions,
                                                  start_time, options);
  return std::make_unique<TypedOperator<double>>(job, discretisation, physics, conditions,
                                                 start_time, options);
}

}  // namespace squall
