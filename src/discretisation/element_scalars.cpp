#include "discretisation/element_scalars.hpp"

namespace squall {

ElementScalars::ElementScalars(const FieldLayout& layout, Precision precision)
    : layout_(layout), precision_(precision) {
  for (const Shape shape : all_shapes) {
    values_[shape] =
        Buffer<std::byte>(layout.device(), layout[shape].storage_count * value_bytes(precision));
  }
}

ElementValues ElementScalars::download() const {
  ElementValues values;
  for (const Shape shape : all_shapes) {
    const std::vector<std::byte> stored =
        values_[shape].download(layout_[shape].storage_count * value_bytes(precision_));
    for (const int index : layout_[shape].storage_indices)
      values[shape].push_back(load_real(stored.data(), index, precision_ == Precision::single));
  }
  return values;
}

void ElementScalars::upload(const ElementValues& values) {
  for (const Shape shape : all_shapes) {
    const std::vector<int>& indices = layout_[shape].storage_indices;
    std::vector<std::byte> stored(layout_[shape].storage_count * value_bytes(precision_));
    for (std::size_t i = 0; i < indices.size(); ++i)
      store_real(stored.data(), indices[i], precision_ == Precision::single, values[shape][i]);
    values_[shape].upload(stored);
  }
}

}  // namespace squall
