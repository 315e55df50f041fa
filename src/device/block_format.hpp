// The size and layout of patches for the kernels that run on GPU thread blocks.
#pragma once

#include "device/patch_kernel.hpp"

namespace squall {

struct BlockShape {
  int threads;
  int shared_bytes;
};

// The patches that run fastest.
PatchLimits block_limits(const PatchRequest& request);

PatchFormat block_format(Shape shape, int order, PatchLimits limits);
BlockShape block_shape(const PatchKernelSpec& spec);

// With the entropy filter, and the longest perimeter allowed.
int max_shared_bytes(const PatchRequest& request);

// The registers that a thread needs so as not to spill.
int block_registers(const PatchKernelSpec& spec);

}  // namespace squall
