// Runs a fused kernel on a real thread block. NVRTC only: the tests have an emulator in its place.
#pragma once

#include "kernels/fused/patch.hpp"

namespace squall {

template <class Kernel>
class ThreadBlock {
 public:
  SQUALL_INLINE ThreadBlock() { thread_.index = threadIdx.x; }

  // Runs one phase of the kernel.
  template <class Phase>
  SQUALL_INLINE void each(const Phase& phase) {
    phase(thread_);
  }

  SQUALL_INLINE void sync() const { __syncthreads(); }

  // A barrier that need only hold within each group of `size` consecutive threads.
  SQUALL_INLINE void sync_groups_of(int size) const {
    if (32 % size == 0) {
      __syncwarp();
    } else {
      __syncthreads();
    }
  }

  // From Hopper on, a stage is launched before the previous one ends, and loads its tables. It
  // admits the next only after that, or the blocks of several stages would crowd a few
  // multiprocessors and leave the rest idle.
  SQUALL_INLINE void await_previous_stage() const {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
    asm volatile("griddepcontrol.launch_dependents;");
#endif
  }

 private:
  typename Kernel::Thread thread_{};
};

template <class Kernel, class T>
SQUALL_INLINE void run_patch(const PatchArguments<T>& arguments, const T* operators) {
  extern __shared__ __align__(16) unsigned char shared_memory[];
  auto& shared = *reinterpret_cast<typename Kernel::Shared*>(shared_memory);
  const int patch = arguments.first_patch + arguments.direction * static_cast<int>(blockIdx.x);
  ThreadBlock<Kernel> block;
  Kernel(arguments, operators, patch, shared).run(block);
}

}  // namespace squall
