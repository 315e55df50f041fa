// The first calls that a GPU thread makes. Only NVRTC compiles this file.
#pragma once

#include "kernels/physics/number.hpp"

namespace squall {

// From Hopper on, a kernel is launched before the previous one ends, and may load what never
// changes. It admits the next only after this wait, or the blocks of several kernels would crowd a
// few multiprocessors and leave the rest idle.
SQUALL_INLINE void await_previous_kernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

SQUALL_INLINE Index global_thread() {
  return Index{blockIdx.x} * blockDim.x + threadIdx.x;
}

}  // namespace squall
