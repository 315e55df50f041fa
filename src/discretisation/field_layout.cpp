#include "discretisation/field_layout.hpp"

#include "element/point_sets.hpp"
#include "partition/patches.hpp"

namespace squall {

static_assert(point_count(Shape::quad, max_order) == max_element_points(2) &&
              point_count(Shape::hex, max_order) == max_element_points(3));

std::vector<int> ShapeStorage::elements() const {
  std::vector<int> stored(storage_count, no_element);
  for (int element = 0; element < std::ssize(storage_indices); ++element)
    stored[storage_indices[element]] = element;
  std::erase(stored, no_element);
  return stored;
}

FieldLayout::FieldLayout(Device& device, Precision precision, PerShape<ShapeStorage> storage)
    : device_(device), precision_(precision), storage_(std::move(storage)) {
  for (const Shape shape : all_shapes) {
    element_offsets_[shape] = {device, storage_[shape].element_offsets};
    point_offsets_[shape] = {device, storage_[shape].point_offsets};
  }
}

SolutionView FieldLayout::view(Shape shape, const void* values) const {
  return {values,
          precision_ == Precision::single,
          storage_[shape].variables,
          static_cast<int>(storage_[shape].point_offsets.size()),
          element_offsets_[shape].data(),
          point_offsets_[shape].data(),
          storage_[shape].block_length};
}

}  // namespace squall
