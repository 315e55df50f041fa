// Every pointwise kernel, and the index that a GPU thread gives it. NVRTC only.
#pragma once

#include "kernels/clock.hpp"
#include "kernels/matrix/pointwise.hpp"
#include "kernels/transfer.hpp"

namespace squall {

SQUALL_INLINE Index global_thread() {
  return Index{blockIdx.x} * blockDim.x + threadIdx.x;
}

}  // namespace squall
