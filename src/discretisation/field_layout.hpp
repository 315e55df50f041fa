// Where a device keeps each value of a field. The kernel path decides that.
#pragma once

#include <vector>

#include "device/buffer.hpp"
#include "kernels/transfer.hpp"

namespace squall {

// Each element of a shape has a *storage index*. Some indices may be idle, to fill up a patch.
struct ShapeStorage {
  std::vector<int> storage_indices;  // [element]
  Index storage_count = 0;
  std::vector<Index> element_offsets;
  std::vector<Index> point_offsets;
  Index block_length = 0;  // The field is stored in blocks of this many points; see field_offset.

  int variables = 0;

  Index size() const { return storage_count * variables * std::ssize(point_offsets); }

  // Lists the elements in the order of storage, in which kernels read them fastest.
  std::vector<int> elements() const;
};

class FieldLayout {
 public:
  FieldLayout(Device& device, Precision precision, PerShape<ShapeStorage> storage);

  Device& device() const { return device_; }
  Precision precision() const { return precision_; }
  const ShapeStorage& operator[](Shape shape) const { return storage_[shape]; }

  SolutionView view(Shape shape, const void* values) const;

 private:
  Device& device_;
  Precision precision_;
  PerShape<ShapeStorage> storage_;
  PerShape<Buffer<Index>> element_offsets_;
  PerShape<Buffer<Index>> point_offsets_;
};

}  // namespace squall
