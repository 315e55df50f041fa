#include "rhs/spatial_operator.hpp"

#include <numeric>

#include "paths/fused_path.hpp"
#include "paths/matrix_path.hpp"
#include "paths/patch_tables.hpp"

namespace squall {
namespace {

PerShape<PatchLimits> limits_of(const std::optional<PerShape<PatchFormat>>& formats) {
  if (!formats) return {{matrix_limits, matrix_limits}};
  return {{(*formats)[Shape::quad].limits, (*formats)[Shape::tri].limits}};
}

template <class T>
std::vector<double> by_element(const Buffer<T>& buffer, const ShapeStorage& format) {
  const std::vector<T> stored = buffer.download(format.storage_count);
  std::vector<double> values(format.storage_indices.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = stored[format.storage_indices[i]];
  return values;
}

template <class T>
void set_by_element(const Buffer<T>& buffer, const ShapeStorage& format,
                    const std::vector<double>& values) {
  std::vector<T> stored(format.storage_count);
  for (std::size_t i = 0; i < values.size(); ++i)
    stored[format.storage_indices[i]] = static_cast<T>(values[i]);
  buffer.upload(stored);
}

}  // namespace

template <class T>
StageRunner<T>::StageRunner(const Job& job, const Discretisation& discretisation,
                            const Settings& settings,
                            const std::vector<BoundaryCondition>& conditions,
                            const std::optional<PerShape<PatchFormat>>& formats)
    : device_(job.device()),
      settings_(settings),
      shapes_(discretisation.shapes()),
      slot_width_(discretisation.face_points() + (settings.entropy_filter ? 1 : 0)),
      layout_(make_layout(discretisation.part(), limits_of(formats), settings.periodic_halo)),
      boundaries_(job, discretisation, layout_, conditions, settings),
      halo_(job, layout_.neighbours, slot_width_ * sizeof(State<T>)) {
  StageFeatures features{.riemann = settings.riemann,
                         .has_boundaries = !layout_.boundary_faces.empty(),
                         .has_filter = settings.entropy_filter.has_value(),
                         .has_source = settings.source.has_value(),
                         .has_error_estimate = settings.time.controller == ControllerKind::pi,
                         .has_local_dt = settings.time.controller == ControllerKind::local_cfl};
  if (const auto& viscous = settings.viscous) {
    features.viscous = {viscous->ldg, viscous->viscosity.follows_sutherland};
    if (formats)
      order_for_gradient_pass(layout_, discretisation.part(), weighted_sides(viscous->ldg));
    const int width = discretisation.face_points();
    share_halo_.emplace(job, layout_.neighbours, width * sizeof(State<T>));
    local_shares_ = {device_, static_cast<std::size_t>(layout_.local_slots) * width};
    viscous_ = {ViscousPass::none,
                viscous->viscosity.as<T>(),
                viscous->ldg.as<T>(),
                {local_shares_.data(), static_cast<State<T>*>(share_halo_->slots(0)),
                 layout_.local_slots, width}};
  }
  std::vector<FaceKind> kinds(conditions.size());
  std::transform(conditions.begin(), conditions.end(), kinds.begin(),
                 [](const BoundaryCondition& condition) { return traits_of(condition.type).kind; });
  path_ = formats ? make_fused_path<T>(device_, discretisation, layout_, *formats, features, kinds)
                  : make_matrix_path<T>(device_, discretisation, layout_, settings, kinds);

  Index error_parts = 0;
  for (const Shape shape : shapes_) {
    const ShapeStorage& format = formats_[shape] = path_->register_format(shape);
    Block& block = blocks_[shape];
    block.registers = {device_, format, register_count(settings.time.scheme)};
    if (settings.entropy_filter) {
      block.filter = {device_, discretisation, layout_.blocks[shape],
                      shape,   format,         *settings.entropy_filter};
    }
    if (settings.source) block.source = {device_, discretisation, shape, format, *settings.source};
    if (features.has_local_dt) block.local_dt = Buffer<double>(device_, format.storage_count);
    block.first_error =
        std::exchange(error_parts, error_parts + format.storage_count * format.workers_per_element);
  }
  if (features.has_error_estimate) errors_.emplace(job, 1, error_parts);
  for (Buffer<State<T>>& set : local_slots_)
    set = {device_, static_cast<std::size_t>(layout_.local_slots) * slot_width_};
}

template <class T>
void StageRunner<T>::run(const Stage& stage, const Clock* clock, double start, FilterPass filter) {
  const Arguments arguments = prepare(stage, {clock, start}, filter);
  boundaries_.update({clock, stage.next_time});
  inbox_ = 1 - inbox_;
  run_passes(arguments, stage.update != Update::none, {&halo_, inbox_});
}

template <class T>
void StageRunner<T>::run_passes(const Arguments& stage, bool takes_derivative, Outgoing outgoing) {
  if (!share_halo_ || !takes_derivative) return run_pass(stage, ViscousPass::none, halo_, outgoing);
  run_pass(stage, ViscousPass::one_sided, halo_, {&*share_halo_, 0});
  run_pass(stage, ViscousPass::fluxes, *share_halo_, outgoing);
}

template <class T>
void StageRunner<T>::run_pass(Arguments arguments, ViscousPass pass, Halo& awaited,
                              Outgoing outgoing) {
  for (StageArguments<T>& stage : arguments.values) {
    stage.viscous.pass = pass;
    if (stage.viscous.is_gradient_pass()) stage.filter.pass = FilterPass::skip;
  }
  // A rank whose halo is already in may be holding up its neighbours, so it serves them first. It
  // can then fall nearly two passes behind them, not one, before they have to wait.
  const bool is_halo_first = path_->has_independent_parts() && awaited.has_arrived();
  if (!is_halo_first) path_->run_local_part(arguments);
  awaited.finish();
  const Queue queue = path_->run_halo_part(arguments);
  if (outgoing.halo != nullptr) outgoing.halo->start(outgoing.set, queue);
  if (is_halo_first) path_->run_local_part(arguments);
}

template <class T>
void StageRunner<T>::run_slope(int input, int output, const Clock* clock, bool takes_local_steps) {
  Arguments arguments = prepare({Update::rhs, input, output}, {clock, 0}, FilterPass::skip);
  for (StageArguments<T>& stage : arguments.values) {
    if (!takes_local_steps) stage.registers.local_dt = nullptr;
  }
  run_passes(arguments, true, {});
}

template <class T>
void StageRunner<T>::run_gradient(int x, int y) {
  Arguments arguments =
      prepare({.update = Update::none, .input = 0, .output = x, .extra = y}, {}, FilterPass::skip);
  for (StageArguments<T>& stage : arguments.values) stage.registers.update = Update::rhs;
  run_pass(arguments, ViscousPass::gradients, halo_, {});
}

template <class T>
PerShape<StageArguments<T>> StageRunner<T>::prepare(const Stage& stage, Instant instant,
                                                    FilterPass filter) {
  const PiSettings& pi = settings_.time.pi;
  PerShape<StageArguments<T>> arguments;
  for (const Shape shape : shapes_) {
    Block& block = blocks_[shape];
    const Registers<T>& registers = block.registers;
    ErrorEstimate<T> error{};
    if (errors_) {
      error = {registers[error_register],
               static_cast<T>(stage.error_weight),
               static_cast<T>(stage.extra_error_weight),
               static_cast<T>(pi.absolute_tolerance),
               static_cast<T>(pi.relative_tolerance),
               pi.is_uniform,
               errors_->terms() + block.first_error};
    }
    const T* source = stage.update != Update::none
                          ? block.source.evaluate(registers[stage.input], instant)
                          : nullptr;
    arguments[shape] = {
        {static_cast<T>(settings_.gamma)},
        settings_.riemann,
        {stage.update, static_cast<T>(stage.weight), static_cast<T>(stage.extra_weight),
         registers[stage.input], registers[stage.base], registers[stage.extra],
         registers[stage.output], source, instant.clock, block.local_dt.data(), error},
        slots(inbox_),
        boundaries_.outbox(slots(1 - inbox_)),
        block.filter.arguments(settings_.entropy_filter ? filter : FilterPass::skip),
        viscous_};
  }
  return arguments;
}

template <class T>
SlotSet<T> StageRunner<T>::slots(int set) const {
  return {local_slots_[set].data(), static_cast<State<T>*>(halo_.slots(set)), layout_.local_slots,
          slot_width_};
}

template <class T>
void StageRunner<T>::save(RunState& state) const {
  if (settings_.entropy_filter) state.entropies.emplace();
  if (settings_.time.controller == ControllerKind::local_cfl) state.local_dt.emplace();
  for (const Shape shape : shapes_) {
    if (state.entropies)
      (*state.entropies)[shape] = by_element(blocks_[shape].filter.minima(), formats_[shape]);
    if (state.local_dt)
      (*state.local_dt)[shape] = by_element(blocks_[shape].local_dt, formats_[shape]);
  }
}

template <class T>
void StageRunner<T>::restore(const RunState& state) {
  for (const Shape shape : shapes_) {
    if (state.entropies)
      set_by_element(blocks_[shape].filter.minima(), formats_[shape], (*state.entropies)[shape]);
    if (state.local_dt)
      set_by_element(blocks_[shape].local_dt, formats_[shape], (*state.local_dt)[shape]);
  }
}

template <class T>
Index StageRunner<T>::filter_uses() const {
  Index total = 0;
  if (!settings_.entropy_filter) return total;
  for (const Shape shape : shapes_) {
    const std::vector<unsigned> uses =
        blocks_[shape].filter.uses().download(formats_[shape].storage_count);
    total = std::accumulate(uses.begin(), uses.end(), total);
  }
  return total;
}

template <class T>
void StageRunner<T>::clear_filter_uses() {
  for (const Shape shape : shapes_)
    blocks_[shape].filter.uses().upload(std::vector<unsigned>(formats_[shape].storage_count));
}

template <class T>
void StageRunner<T>::reserve_registers(int count) {
  for (const Shape shape : shapes_) blocks_[shape].registers.reserve(device_, count);
}

template <class T>
void StageRunner<T>::swap_registers(int a, int b) {
  for (const Shape shape : shapes_) blocks_[shape].registers.swap(a, b);
}

template <class T>
SolutionViews StageRunner<T>::views(int number) const {
  SolutionViews views;
  for (const Shape shape : shapes_) views[shape] = blocks_[shape].registers.view(number);
  return views;
}

template <class T>
bool StageRunner<T>::reads_time() const {
  return !boundaries_.is_steady() ||
         (settings_.source && settings_.source->reads_input(FieldArguments::time_input));
}

template class StageRunner<float>;
template class StageRunner<double>;

}  // namespace squall
