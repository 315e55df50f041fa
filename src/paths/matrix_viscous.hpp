// The viscous terms of one block on the matrix path.
#pragma once

#include "kernels/matrix/viscous.hpp"
#include "paths/matrix_block.hpp"

namespace squall {

template <class T>
class MatrixViscous {
 public:
  MatrixViscous(Device& device, const MatrixBlock<T>& block, const ReferenceElement& element,
                const ViscousSettings& settings)
      : device_(device),
        block_(block),
        differentiate_(device, stacked(
                                   element,
                                   [&](int axis, int to, int from) {
                                     return element.divergence(to, axis * block.points + from);
                                   },
                                   block.points)),
        lift_(device, stacked(
                          element,
                          [&](int axis, int to, int from) {
                            const Point n = face_normal(element.shape, from / block.face_points);
                            return element.lift(to, from) * n[axis];
                          },
                          block.flux_points)),
        solutions_(device, block.values(block.flux_points)),
        penalties_(device, block.values(block.flux_points)),
        at_points_(device, block, block.points),
        at_faces_(device, block, block.flux_points),
        at_rule_(device, block,
                 block.over_integration ? block.over_integration->interpolate.rows : 0) {
    if (!settings.artificial) return;
    to_modes_.emplace(device, highest_modes_last(element));
    viscosities_ = Buffer<T>(device, block.elements);
    sense_.emplace(device, block.dimensions);
  }

  // `begin_gradient` and `finish_gradient` are the local and halo parts of a gradient pass.
  void begin_gradient(const StageArguments<T>& stage) const {
    block_.multiply(differentiate_, stage.registers.input, at_points_.along(0), false);
    if (!sense_) return;
    (*sense_)({stage.viscous.artificial, block_.elements, block_.points,
               point_count(block_.shape, block_.order - 1), to_modes_->values.data(),
               stage.registers.input, viscosities_.data()},
              block_.elements);
  }

  void finish_gradient(const StageArguments<T>& stage, const T* traces) const {
    const Index face_count = block_.elements * block_.flux_points;
    common_solution_({stage, block_.face_view(), traces, solutions_.data(), penalties_.data()},
                     face_count);
    block_.multiply(lift_, solutions_.data(), at_points_.along(0), true);
    const bool is_wanted = stage.viscous.pass == ViscousPass::gradients;
    physical_({block_.elements, block_.metrics.data(), at_points_.all(),
               is_wanted ? stage.viscous.gradient : at_points_.all()},
              block_.elements * block_.points);
    if (is_wanted) return;
    publish_({stage, block_.face_view(), field(traces, carry(block_.extrapolate, at_faces_)),
              solutions_.data()},
             face_count);
  }

  void add_to(const VolumeFlux<T>& inviscid, const Diffusion<T>& diffusion) const {
    const auto& finer = block_.over_integration;
    add_volume_({diffusion,
                 field(inviscid.solution, finer ? carry(finer->interpolate, at_rule_) : at_points_),
                 inviscid.metrics, inviscid.flux, block_.values(inviscid.points)},
                block_.elements * inviscid.points);
  }

  void add_to_common_flux(const StageArguments<T>& stage, T* traces) const {
    add_common_({stage.viscous.one_sided_fluxes, block_.face_view(), solutions_.data(),
                 penalties_.data(), traces},
                block_.elements * block_.flux_points);
  }

 private:
  // Stores a gradient as [axis][point][variable][element].
  struct Components {
    Components(Device& device, const MatrixBlock<T>& block, int points)
        : dimensions(block.dimensions),
          size(block.values(points)),
          values(device, dimensions * size) {}

    T* along(int axis) const { return axis < dimensions ? values.data() + axis * size : nullptr; }
    Vec3<T*> all() const { return {along(0), along(1), along(2)}; }

    int dimensions;
    Index size;
    Buffer<T> values;
  };

  // Returns a matrix with the rows of each axis in turn.
  template <class Entry>
  static Matrix stacked(const ReferenceElement& element, const Entry& entry, int columns) {
    const int points = element.point_count();
    return Matrix(dimensions_of(element.shape) * points, columns,
                  [&](int row, int column) { return entry(row / points, row % points, column); });
  }

  const Components& carry(const MatrixOperator<T>& matrix, const Components& to) const {
    for (int axis = 0; axis < block_.dimensions; ++axis)
      block_.multiply(matrix, at_points_.along(axis), to.along(axis), false);
    return to;
  }

  GradientField<T> field(const T* states, const Components& gradient) const {
    return {block_.elements, states, gradient.all(), viscosities_.data()};
  }

  Device& device_;
  const MatrixBlock<T>& block_;
  MatrixOperator<T> differentiate_;
  MatrixOperator<T> lift_;
  std::optional<MatrixOperator<T>> to_modes_;
  Buffer<T> solutions_;
  Buffer<T> penalties_;
  Buffer<T> viscosities_;
  Components at_points_;
  Components at_faces_;
  Components at_rule_;
  std::optional<Pointwise<SenseShocks<T>>> sense_;
  Pointwise<CommonSolution<T>> common_solution_{device_, block_.dimensions};
  Pointwise<PhysicalGradient<T>> physical_{device_, block_.dimensions};
  Pointwise<PublishOneSidedFluxes<T>> publish_{device_, block_.dimensions};
  Pointwise<AddViscousVolumeFlux<T>> add_volume_{device_, block_.dimensions};
  Pointwise<AddViscousCommonFlux<T>> add_common_{device_, block_.dimensions};
};

}  // namespace squall
