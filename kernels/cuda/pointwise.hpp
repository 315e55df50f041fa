// Runs a pointwise kernel, and has the headers of them all. Only NVRTC compiles this file.
#pragma once

#include "kernels/analysis/changes.hpp"
#include "kernels/analysis/probe.hpp"
#include "kernels/analysis/rates.hpp"
#include "kernels/analysis/terms.hpp"
#include "kernels/control/cfl.hpp"
#include "kernels/control/mass_flow.hpp"
#include "kernels/control/pi.hpp"
#include "kernels/dimensions.hpp"
#include "kernels/eddies.hpp"
#include "kernels/field.hpp"
#include "kernels/halo.hpp"
#include "kernels/matrix/viscous.hpp"
#include "kernels/newton/differences.hpp"
#include "kernels/reproducible_sum.hpp"
#include "kernels/transfer.hpp"

namespace squall {

// The compiler leaves room for this many blocks on a multiprocessor. Without any such bound, it
// saves registers by waiting for each load in turn.
template <class Kernel>
constexpr int resident_blocks() {
  if constexpr (requires { Kernel::resident_blocks; }) return Kernel::resident_blocks;
  return 2;
}

// A kernel that has the member `overlaps_previous_kernel` waits for that kernel by itself. One that
// `is_brief` admits the next at once, for it would end before the next could be launched.
template <class Kernel>
SQUALL_INLINE void run_pointwise(const Kernel& kernel, Index count, const int* guard) {
  if constexpr (requires { Kernel::is_brief; }) admit_next_kernel();
  if constexpr (!requires { Kernel::overlaps_previous_kernel; }) await_previous_kernel();
  admit_next_kernel();
  if (is_called_off(guard)) return await_previous_kernel();
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) kernel(i);
}

}  // namespace squall
