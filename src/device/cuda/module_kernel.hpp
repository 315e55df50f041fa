// A compiled kernel, loaded on the current GPU.
#pragma once

#include <array>
#include <string>

#include "device/cuda/runtime.hpp"
#include "device/device.hpp"

namespace squall::cuda {

using Streams = std::array<Owned<cudaStream_t>, 2>;  // [Queue]

struct LaunchShape {
  int threads;
  int items_per_block;
  int shared_bytes = 0;
  bool starts_early = false;  // If set, the kernel itself waits for the one before it.
};

class ModuleKernel final : public Kernel {
 public:
  // Each launch takes the value that `guard` then has.
  ModuleKernel(const std::string& image, LaunchShape shape, Streams streams,
               const int* const& guard);

  void launch(Queue queue, const void* arguments, Index count) override;

  // Returns the local memory that each thread needs.
  std::size_t stack_bytes() const;

 private:
  Owned<CUmodule> module_;
  CUfunction function_ = nullptr;
  LaunchShape shape_;
  Streams streams_;
  const int* const& guard_;
};

}  // namespace squall::cuda
