#include "paths/matrix_path.hpp"

#include <list>

#include "paths/matrix_viscous.hpp"

namespace squall {
namespace {

template <class T>
class MatrixPath final : public KernelPath<T> {
 public:
  using Arguments = typename KernelPath<T>::Arguments;

  MatrixPath(Device& device, const Discretisation& discretisation, const PatchLayout& layout,
             const Settings& settings, const std::vector<FaceKind>& boundaries)
      : device_(device), discretisation_(discretisation) {
    if (settings.entropy_filter) filter_.emplace(device);
    for (const Shape shape : discretisation.shapes()) {
      if (discretisation.part().blocks[shape].size() == 0) continue;
      const MatrixBlock<T>& block =
          blocks_.emplace_back(device, discretisation, layout.blocks[shape], shape, boundaries);
      if (settings.viscous)
        viscous_[shape].emplace(device, block, discretisation.reference(shape), *settings.viscous);
    }
  }

  ShapeStorage register_format(Shape shape) const override {
    const Index elements = discretisation_.part().blocks[shape].size();
    const int points = discretisation_.reference(shape).point_count();
    ShapeStorage format{{}, elements, {}, {}, elements, points};
    for (int element = 0; element < elements; ++element) {
      format.storage_indices.push_back(element);
      format.element_offsets.push_back(element);
    }
    for (int point = 0; point < points; ++point)
      format.point_offsets.push_back(point * variable_count * elements);
    return format;
  }

  bool has_independent_parts() const override { return false; }

  void run_local_part(const Arguments& arguments) override {
    for (const MatrixBlock<T>& block : blocks_) {
      const StageArguments<T>& stage = arguments[block.shape];
      const auto& viscous = viscous_[block.shape];
      if (stage.viscous.is_gradient_pass()) viscous->begin_gradient(stage);
      if (stage.viscous.is_gradient_pass() || stage.registers.update == Update::none) continue;
      VolumeFlux<T> flux{stage.gas,
                         block.elements,
                         block.divergence.columns / 2,
                         stage.registers.input,
                         block.metrics.data(),
                         block.flux.data()};
      if (const auto& finer = block.over_integration) {
        block.multiply(finer->interpolate, flux.solution, finer->solution.data(), false);
        flux.solution = finer->solution.data();
        flux.metrics = finer->metrics.data();
      }
      volume_flux_(flux, block.elements * flux.points);
      if (viscous) viscous->add_to(flux, stage.viscous.viscosity);
      block.multiply(block.divergence, block.flux.data(), block.residual.data(), false);
    }
  }

  Queue run_halo_part(const Arguments& arguments) override {
    for (const MatrixBlock<T>& block : blocks_) {
      const StageArguments<T>& stage = arguments[block.shape];
      const auto& viscous = viscous_[block.shape];
      if (stage.viscous.is_gradient_pass()) {
        viscous->finish_gradient(stage);
        continue;
      }
      if (stage.registers.update != Update::none) {
        common_flux_({stage, block.face_view(), block.traces.data()},
                     block.elements * block.flux_points);
        if (viscous) viscous->add_to_common_flux(stage);
        block.multiply(block.lift, block.traces.data(), block.residual.data(), true);
        update_({stage.registers, block.elements, block.residual.data(), block.metrics.data()},
                block.elements * block.points);
      }
      // The traces must end as those of the solution, which a slope leaves as it was.
      const T* solution =
          stage.registers.update == Update::rhs ? stage.registers.input : stage.registers.output;
      block.multiply(block.extrapolate, solution, block.traces.data(), false);
      if (stage.filter.pass != FilterPass::skip) {
        (*filter_)(
            {stage, block.elements, mode_counts(face_count(block.shape), discretisation_.order()),
             block.traces.data()},
            block.elements);
        block.multiply(block.extrapolate, solution, block.traces.data(), false);
      }
      publish_({stage, block.face_view(), block.traces.data()}, block.elements * block.flux_points);
    }
    return Queue::main;
  }

 private:
  Device& device_;
  const Discretisation& discretisation_;
  std::list<MatrixBlock<T>> blocks_;
  PerShape<std::optional<MatrixViscous<T>>> viscous_;
  Pointwise<VolumeFlux<T>> volume_flux_{device_};
  Pointwise<CommonFlux<T>> common_flux_{device_};
  Pointwise<UpdateSolution<T>> update_{device_};
  std::optional<Pointwise<FilterElements<T>>> filter_;
  Pointwise<PublishTraces<T>> publish_{device_};
};

}  // namespace

template <class T>
std::unique_ptr<KernelPath<T>> make_matrix_path(Device& device,
                                                const Discretisation& discretisation,
                                                const PatchLayout& layout, const Settings& settings,
                                                const std::vector<FaceKind>& boundaries) {
  return std::make_unique<MatrixPath<T>>(device, discretisation, layout, settings, boundaries);
}

template std::unique_ptr<KernelPath<float>> make_matrix_path(Device&, const Discretisation&,
                                                             const PatchLayout&, const Settings&,
                                                             const std::vector<FaceKind>&);
template std::unique_ptr<KernelPath<double>> make_matrix_path(Device&, const Discretisation&,
                                                              const PatchLayout&, const Settings&,
                                                              const std::vector<FaceKind>&);

}  // namespace squall
