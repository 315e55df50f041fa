// The source terms of one shape, which a kernel of their own evaluates before each stage.
#pragma once

#include "paths/kernel_path.hpp"

namespace squall {

template <class T>
class SourceTerms {
 public:
  SourceTerms() = default;

  SourceTerms(Device& device, const Discretisation& discretisation, Shape shape,
              const ShapeStorage& storage, const Program& program)
      : kernel_(device.build(program, precision_of<T>)),
        positions_(device, positions(discretisation, shape, storage)),
        values_(device, storage.size()),
        points_(storage.size() / variable_count),
        block_length_(storage.block_length),
        varies_(program.reads_input_from(FieldArguments::time_input)) {}

  // Returns the source terms, laid out as a register, or null if there are none.
  const T* evaluate(const T* solution, Instant instant) {
    if (kernel_ && (varies_ || !std::exchange(is_known_, true))) {
      const FieldArguments field{positions_.data(), instant,        solution,
                                 block_length_,     values_.data(), block_length_};
      kernel_->launch(Queue::main, &field, points_);
    }
    return values_.data();
  }

 private:
  static std::vector<Point> positions(const Discretisation& discretisation, Shape shape,
                                      const ShapeStorage& storage) {
    std::vector<Point> table(storage.size() / variable_count);
    for (int element = 0; element < std::ssize(storage.storage_indices); ++element) {
      const ElementNodes nodes = discretisation.part().blocks[shape].nodes_of(element);
      for (int point = 0; point < std::ssize(storage.point_offsets); ++point) {
        const Index offset = storage.element_offsets[element] + storage.point_offsets[point];
        const Index along = offset % storage.block_length;
        table[(offset - along) / variable_count + along] =
            discretisation.geometry(shape).position(nodes, point);
      }
    }
    return table;
  }

  std::unique_ptr<Kernel> kernel_;
  Buffer<Point> positions_;
  Buffer<T> values_;
  Index points_ = 0;
  Index block_length_ = 0;
  bool varies_ = false;
  bool is_known_ = false;
};

}  // namespace squall
