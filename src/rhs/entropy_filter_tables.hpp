// What the entropy filter needs for one shape, on the device.
#pragma once

#include "paths/kernel_path.hpp"

namespace squall {

template <class T>
class EntropyFilterTables {
 public:
  EntropyFilterTables() = default;
  EntropyFilterTables(Device& device, const Discretisation& discretisation,
                      const BlockLayout& layout, Shape shape, const ShapeStorage& format,
                      const EntropyLimits<double>& limits);

  FilterArguments<T> arguments(FilterPass pass) const {
    return {pass,          limits_,        check_points_,  to_modes_.data(), at_points_.data(),
            means_.data(), across_.data(), minima_.data(), uses_.data()};
  }

  const Buffer<T>& minima() const { return minima_; }
  const Buffer<unsigned>& uses() const { return uses_; }

 private:
  EntropyLimits<T> limits_{};
  int check_points_ = 0;
  Buffer<T> to_modes_;
  Buffer<T> at_points_;
  Buffer<T> means_;
  Buffer<int> across_;
  Buffer<T> minima_;  // zeros bound nothing
  Buffer<unsigned> uses_;
};

}  // namespace squall
