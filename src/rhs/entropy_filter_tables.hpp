// The tables that the entropy filter needs for one shape, on the device.
#pragma once

#include "paths/kernel_path.hpp"

namespace squall {

template <class T>
class EntropyFilterTables {
 public:
  EntropyFilterTables() = default;
  EntropyFilterTables(Device& device, const Discretisation& discretisation,
                      const BlockLayout& layout, Shape shape, const ShapeStorage& storage,
                      const EntropyLimits<double>& limits);

  FilterArguments<T> arguments(FilterPass pass, T* minima) const {
    return {pass,          limits_,        check_points_, to_modes_.data(), at_points_.data(),
            means_.data(), across_.data(), minima,        uses_.data()};
  }

  // `uses` and `clear_uses` wait for the device.
  Index uses() const;
  void clear_uses() { uses_.upload(std::vector<unsigned>(storage_count_)); }

 private:
  EntropyLimits<T> limits_{};
  int check_points_ = 0;
  Buffer<T> to_modes_;
  Buffer<T> at_points_;
  Buffer<T> means_;
  Buffer<int> across_;
  Index storage_count_ = 0;
  Buffer<unsigned> uses_;
};

}  // namespace squall
