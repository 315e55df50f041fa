// One number for each of a rank's elements, on the device.
#pragma once

#include "discretisation/field_layout.hpp"

namespace squall {

// On the host, each of a rank's own elements has the same number of values, in the part's order.
using ElementValues = PerShape<std::vector<double>>;

class ElementScalars {
 public:
  // The numbers start as zeros.
  ElementScalars(const FieldLayout& layout, Precision precision);

  // The array is indexed by storage index, and T must match its precision.
  template <class T>
  T* data(Shape shape) const {
    return reinterpret_cast<T*>(values_[shape].data());
  }

  // `download` and `upload` wait for the device.
  ElementValues download() const;
  void upload(const ElementValues& values);

 private:
  const FieldLayout& layout_;
  Precision precision_;
  PerShape<Buffer<std::byte>> values_;
};

}  // namespace squall
