// Matrix products and inverses through cuBLAS.
#pragma once

#include "device/buffer.hpp"
#include "device/cuda/runtime.hpp"

namespace squall::cuda {

// The first Blas opens cuBLAS, because linking it would add most of a second to every command.
class Blas {
 public:
  Blas(Device& device, cudaStream_t stream);

  void multiply(const Product& product) const;
  void invert(const Blocks& blocks, void* scratch) const;

 private:
  Device& device_;
  Buffer<std::byte> workspace_;
  std::shared_ptr<void> handle_;
};

}  // namespace squall::cuda
