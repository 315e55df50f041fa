// The size and layout of patches for the kernels that run on GPU thread blocks.
#pragma once

#include "device/patch_kernel.hpp"

namespace squall {

struct BlockShape {
  int threads;
  int shared_bytes;
};

// Returns the patch size that runs fastest.
PatchLimits block_limits(const PatchRequest& request);

PatchFormat block_format(Shape shape, int order, PatchLimits limits);
BlockShape block_shape(const PatchKernelSpec& spec);

// Returns the shared memory of a block with the entropy filter and the longest perimeter allowed.
int max_shared_bytes(const PatchRequest& request);

// Returns the number of hardware registers that a thread needs so as not to spill.
int block_registers(const PatchKernelSpec& spec);

}  // namespace squall
