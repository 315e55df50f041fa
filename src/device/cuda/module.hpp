// A kernel on the current GPU, which is loaded once it has been compiled.
#pragma once

#include <string>

#include "device/cuda/runtime.hpp"
#include "device/device.hpp"

namespace squall::cuda {

struct LaunchShape {
  int threads;
  int items_per_block;
  int shared_bytes = 0;
  bool starts_early = false;  // If set, the kernel itself waits for the one before it.
};

class Module {
 public:
  explicit Module(LaunchShape shape) : shape_(shape) {}

  void load(const std::string& image);
  void launch(cudaStream_t stream, const void* arguments, Index count, const int* guard) const;

  // Returns the local memory that each thread needs.
  std::size_t stack_bytes() const;

 private:
  Owned<CUmodule> module_;
  CUfunction function_ = nullptr;
  LaunchShape shape_;
};

}  // namespace squall::cuda
