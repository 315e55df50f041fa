// The Runge-Kutta registers of one shape, on the device.
#pragma once

#include <vector>

#include "kernels/transfer.hpp"
#include "paths/kernel_path.hpp"

namespace squall {

static_assert(point_count(Shape::quad, max_order) == max_element_points);

using SolutionViews = PerShape<SolutionView>;

template <class T>
class Registers {
 public:
  Registers() = default;

  Registers(Device& device, const ShapeStorage& format, int count)
      : element_offsets_(device, format.element_offsets),
        point_offsets_(device, format.point_offsets),
        points_(static_cast<int>(format.point_offsets.size())),
        block_length_(format.block_length),
        size_(format.size()) {
    reserve(device, count);
  }

  void reserve(Device& device, int count) {
    while (std::ssize(values_) < count) values_.emplace_back(device, size_);
  }

  T* operator[](int number) const { return values_[number].data(); }
  void swap(int a, int b) { std::swap(values_[a], values_[b]); }

  SolutionView view(int number) const {
    return {(*this)[number],
            precision_of<T> == Precision::single,
            points_,
            element_offsets_.data(),
            point_offsets_.data(),
            block_length_};
  }

 private:
  std::vector<Buffer<T>> values_;
  Buffer<Index> element_offsets_;
  Buffer<Index> point_offsets_;
  int points_ = 0;
  Index block_length_ = 0;
  Index size_ = 0;
};

}  // namespace squall
