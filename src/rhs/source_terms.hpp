// The source terms of one shape, which kernels of their own evaluate before each stage.
#pragma once

#include "paths/kernel_path.hpp"

namespace squall {

// Calls visit(offset in a register, position) for each solution point.
template <class Visit>
void each_stored_point(const Discretisation& discretisation, Shape shape,
                       const ShapeStorage& storage, const Visit& visit) {
  for (const int element : storage.elements()) {
    const ElementNodes nodes = discretisation.part().blocks[shape].nodes_of(element);
    for (int point = 0; point < std::ssize(storage.point_offsets); ++point) {
      visit(storage.element_offsets[element] + storage.point_offsets[point],
            discretisation.geometry(shape).position(nodes, point));
    }
  }
}

template <class T>
class SyntheticEddies {
 public:
  SyntheticEddies(Device& device, const Discretisation& discretisation, const ShapeStorage& storage,
                  const Turbulence& turbulence)
      : model_(turbulence.eddies),
        variable_stride_(storage.block_length),
        eddies_(device, model_.active_eddies()),
        place_(device),
        stir_(device) {
    const Point reach =
        model_.length * Point(1, 1, 1) + 0.5 * Point(0, model_.height, model_.width);
    std::vector<StirredPoint> points;
    each_stored_point(discretisation, Shape::hex, storage, [&](Index offset, Point position) {
      const Point at = rotated(position - turbulence.centre, turbulence.axis, -turbulence.degrees);
      if (abs(at.x) < reach.x && abs(at.y) < reach.y && abs(at.z) < reach.z)
        points.push_back({at, offset});
    });
    count_ = std::ssize(points);
    points_ = {device, points};
  }

  void evaluate(const T* solution, Instant instant, T* source, bool adds) const {
    place_({model_, instant, eddies_.data()}, model_.active_eddies());
    stir_({model_, eddies_.data(), points_.data(), solution, source, variable_stride_, adds},
          count_);
  }

 private:
  EddyModel model_;
  Index variable_stride_;
  Index count_ = 0;
  Buffer<Eddy> eddies_;
  Buffer<StirredPoint> points_;
  Pointwise<PlaceEddies> place_;
  Pointwise<StirPoints<T>> stir_;
};

template <class T>
class SourceTerms {
 public:
  SourceTerms() = default;

  SourceTerms(Device& device, const Discretisation& discretisation, Shape shape,
              const ShapeStorage& storage, const Physics& physics)
      : values_(device, storage.size()),
        variables_(storage.variables),
        points_(storage.size() / variables_),
        block_length_(storage.block_length) {
    if (physics.turbulence) eddies_.emplace(device, discretisation, storage, *physics.turbulence);
    if (!physics.source) return;
    kernel_ = device.build(*physics.source, precision_of<T>);
    constants_ = {device, physics.source->constants()};
    varies_ = eddies_ || physics.source->reads_input_from(FieldArguments::time_input);
    std::vector<Point> positions(points_);
    each_stored_point(discretisation, shape, storage, [&](Index offset, Point position) {
      const Index along = offset % block_length_;
      positions[(offset - along) / variables_ + along] = position;
    });
    positions_ = {device, positions};
  }

  // Takes the constants of a program of the same form. The steps that a GPU has recorded may not
  // evaluate a source that does not vary, so that is done here.
  void retune(const Program& source) {
    if (!kernel_) return;
    constants_.upload(source.constants());
    is_known_ = false;
    if (!varies_) evaluate(nullptr, {});
  }

  // Returns the source terms, laid out as a register, or null if there are none.
  const T* evaluate(const T* solution, Instant instant) {
    if (kernel_ && (varies_ || !std::exchange(is_known_, true))) {
      const FieldArguments field{positions_.data(), instant,        solution,      variables_,
                                 block_length_,     values_.data(), block_length_, {},
                                 constants_.data()};
      kernel_->launch(Queue::main, &field, points_);
    }
    if (eddies_) eddies_->evaluate(solution, instant, values_.data(), kernel_ != nullptr);
    return values_.data();
  }

 private:
  std::unique_ptr<Kernel> kernel_;
  std::optional<SyntheticEddies<T>> eddies_;
  Buffer<Point> positions_;
  Buffer<double> constants_;
  Buffer<T> values_;
  int variables_ = 0;
  Index points_ = 0;
  Index block_length_ = 0;
  bool varies_ = false;
  bool is_known_ = false;
};

}  // namespace squall
