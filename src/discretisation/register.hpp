// Registers: arrays on the device with a state for every solution point of a rank.
#pragma once

#include <deque>

#include "discretisation/field_layout.hpp"

namespace squall {

using SolutionViews = PerShape<SolutionView>;
using GradientViews = std::vector<SolutionViews>;  // [axis]
using WritableViews = PerShape<WritableView>;

class Register {
 public:
  explicit Register(const FieldLayout& layout) : layout_(&layout) {
    for (const Shape shape : all_shapes) {
      values_[shape] = Buffer<std::byte>(layout.device(),
                                         layout[shape].size() * value_bytes(layout.precision()));
    }
  }

  // T must be the layout's precision.
  template <class T>
  T* data(Shape shape) {
    return reinterpret_cast<T*>(values_[shape].data());
  }

  SolutionViews view() const {
    return per_shape([&](Shape shape) { return layout_->view(shape, values_[shape].data()); });
  }

  WritableViews writable() {
    return per_shape([&, views = view()](Shape shape) { return WritableView{views[shape]}; });
  }

 private:
  const FieldLayout* layout_;
  PerShape<Buffer<std::byte>> values_;
};

// A workspace lends registers to whatever needs some for a moment: a time step, a residual, a
// gradient. A value in it lasts only until the next use, which keeps a run's memory small.
class Workspace {
 public:
  explicit Workspace(const FieldLayout& layout) : layout_(layout) {}

  // Each user calls this during set-up, so that nothing is allocated while stepping.
  void reserve(int count) {
    while (std::ssize(registers_) < count) registers_.emplace_back(layout_);
  }

  Register& operator[](int number) { return registers_[number]; }

 private:
  const FieldLayout& layout_;
  std::deque<Register> registers_;
};

}  // namespace squall
