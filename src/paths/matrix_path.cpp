#include "paths/matrix_path.hpp"

#include <list>

#include "paths/matrix_viscous.hpp"

namespace squall {
namespace {

template <class T>
class MatrixPath final : public KernelPath<T> {
 public:
  explicit MatrixPath(const PathInputs& inputs)
      : device_(inputs.device), discretisation_(inputs.discretisation) {
    if (inputs.physics.entropy_filter) filter_.emplace(device_, discretisation_.dimensions());
    if (inputs.features.has_error_estimate) add_errors_.emplace(device_);
    for (const Shape shape : discretisation_.shapes()) {
      if (discretisation_.part().blocks[shape].size() == 0) continue;
      const MatrixBlock<T>& block = blocks_.emplace_back(
          device_, discretisation_, inputs.patches.blocks[shape], shape, inputs.boundaries);
      if (const auto& viscous = inputs.physics.viscous)
        viscous_[shape].emplace(device_, block, discretisation_.reference(shape), *viscous);
    }
  }

  // The traces are those of the last stage's output, until the common fluxes replace them.
  Index element_trace_values(Shape shape) const override {
    return Index{discretisation_.part().blocks[shape].size()} * discretisation_.variables() *
           discretisation_.reference(shape).flux_point_count();
  }

  ShapeStorage storage(Shape shape) const override {
    const Index elements = discretisation_.part().blocks[shape].size();
    const int points = discretisation_.reference(shape).point_count();
    ShapeStorage storage{{}, elements, {}, {}, elements, discretisation_.variables()};
    for (int element = 0; element < elements; ++element) {
      storage.storage_indices.push_back(element);
      storage.element_offsets.push_back(element);
    }
    for (int point = 0; point < points; ++point)
      storage.point_offsets.push_back(point * discretisation_.variables() * elements);
    return storage;
  }

  bool has_independent_parts() const override { return false; }

  void run_local_part(const PassArguments<T>& pass) override {
    for (const MatrixBlock<T>& block : blocks_) {
      const StageArguments<T>& stage = pass.stages[block.shape];
      if (stage.viscous.is_gradient_pass()) {
        viscous_[block.shape]->begin_gradient(stage);
      } else if (stage.registers.update != Update::none) {
        take_volume_divergence(block, stage);
      }
    }
  }

  Queue run_halo_part(const PassArguments<T>& pass) override {
    for (const MatrixBlock<T>& block : blocks_) {
      const StageArguments<T>& stage = pass.stages[block.shape];
      T* const traces = pass.element_traces[block.shape];
      if (stage.viscous.is_gradient_pass()) {
        viscous_[block.shape]->finish_gradient(stage, traces);
        continue;
      }
      if (stage.registers.update != Update::none) {
        find_common_fluxes(block, stage, traces);
        update_solution(block, stage.registers, traces);
      }
      extrapolate_output(block, stage, traces);
      if (stage.filter.pass != FilterPass::skip) filter_solution(block, stage, traces);
      publish_({stage, block.face_view(), traces}, block.elements * block.flux_points);
    }
    return Queue::main;
  }

  void find_element_traces(const PassArguments<T>& pass) override {
    for (const MatrixBlock<T>& block : blocks_)
      extrapolate_output(block, pass.stages[block.shape], pass.element_traces[block.shape]);
  }

 private:
  void take_volume_divergence(const MatrixBlock<T>& block, const StageArguments<T>& stage) const {
    VolumeFlux<T> flux{stage.gas,
                       block.elements,
                       block.divergence.columns / block.dimensions,
                       stage.registers.input,
                       block.metrics.data(),
                       block.flux.data()};
    if (const auto& finer = block.over_integration) {
      block.multiply(finer->interpolate, flux.solution, finer->solution.data(), false);
      flux.solution = finer->solution.data();
      flux.metrics = finer->metrics.data();
    }
    volume_flux_(flux, block.elements * flux.points);
    if (const auto& viscous = viscous_[block.shape]) viscous->add_to(flux, stage.viscous.diffusion);
    block.multiply(block.divergence, block.flux.data(), block.flux_divergence.data(), false);
  }

  void find_common_fluxes(const MatrixBlock<T>& block, const StageArguments<T>& stage,
                          T* traces) const {
    common_flux_({stage, block.face_view(), traces}, block.elements * block.flux_points);
    if (const auto& viscous = viscous_[block.shape]) viscous->add_to_common_flux(stage, traces);
  }

  // The errors take the place of the volume fluxes, which have been used by now. CPU threads take
  // many errors each, because they are slow to share an accumulator.
  void update_solution(const MatrixBlock<T>& block, const StageRegisters<T>& registers,
                       const T* common_fluxes) const {
    block.multiply(block.lift, common_fluxes, block.flux_divergence.data(), true);
    const Index points = block.elements * block.points;
    T* const errors = block.flux.data();
    update_({registers, block.elements, block.flux_divergence.data(), block.metrics.data(), errors},
            points);
    if (!registers.measures_error()) return;
    const Index threads = 1 + points / (device_.is_gpu() ? 8 : 256);
    add_errors_.value()({errors, points, threads, registers.error.squares}, threads);
  }

  // A stage that only stores dU/dt must leave the traces of its input.
  void extrapolate_output(const MatrixBlock<T>& block, const StageArguments<T>& stage,
                          T* traces) const {
    const StageRegisters<T>& registers = stage.registers;
    block.multiply(block.extrapolate,
                   registers.update == Update::rhs ? registers.input : registers.output, traces,
                   false);
  }

  void filter_solution(const MatrixBlock<T>& block, const StageArguments<T>& stage,
                       T* traces) const {
    (*filter_)({stage, block.elements, ModeCounts{face_count(block.shape), block.order}, traces,
                block.flux.data()},
               block.elements);
    extrapolate_output(block, stage, traces);
  }

  Device& device_;
  const Discretisation& discretisation_;
  std::list<MatrixBlock<T>> blocks_;
  PerShape<std::optional<MatrixViscous<T>>> viscous_;
  Pointwise<VolumeFlux<T>> volume_flux_{device_, discretisation_.dimensions()};
  Pointwise<CommonFlux<T>> common_flux_{device_, discretisation_.dimensions()};
  Pointwise<UpdateSolution<T>> update_{device_, discretisation_.dimensions()};
  std::optional<Pointwise<AddTerms<T>>> add_errors_;
  std::optional<Pointwise<FilterElements<T>>> filter_;
  Pointwise<PublishTraces<T>> publish_{device_, discretisation_.dimensions()};
};

}  // namespace

template <class T>
std::unique_ptr<KernelPath<T>> make_matrix_path(const PathInputs& inputs) {
  return std::make_unique<MatrixPath<T>>(inputs);
}

template std::unique_ptr<KernelPath<float>> make_matrix_path(const PathInputs&);
template std::unique_ptr<KernelPath<double>> make_matrix_path(const PathInputs&);

}  // namespace squall
