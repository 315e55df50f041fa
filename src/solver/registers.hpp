// The Runge-Kutta registers of one shape, on the device.
#pragma once

#include <vector>

#include "kernels/transfer.hpp"
#include "solver/kernel_path.hpp"

namespace squall {

template <class T>
class Registers {
 public:
  Registers() = default;

  Registers(Device& device, const RegisterFormat& format, int count)
      : element_offsets_(device, format.element_offsets),
        entry_offsets_(device, format.entry_offsets),
        entries_(static_cast<int>(format.entry_offsets.size())),
        solution_size_(std::ssize(format.element_offsets) * entries_) {
    for (int i = 0; i < count; ++i) values_.emplace_back(device, format.size);
  }

  StageRegisters<T> for_stage(const Stage& stage, const Clock* clock) const {
    return {stage.update,
            static_cast<T>(stage.weight),
            static_cast<T>(stage.extra_weight),
            values_[stage.input].data(),
            values_[stage.base].data(),
            values_[stage.extra].data(),
            values_[stage.output].data(),
            clock};
  }

  SolutionView<T> solution() const {
    return {values_.front().data(), element_offsets_.data(), entry_offsets_.data(), entries_};
  }
  Index solution_size() const { return solution_size_; }

 private:
  std::vector<Buffer<T>> values_;
  Buffer<Index> element_offsets_;
  Buffer<Index> entry_offsets_;
  int entries_ = 0;
  Index solution_size_ = 0;
};

}  // namespace squall
