// The size and layout of patches for the kernels that run on GPU thread blocks.
#pragma once

#include "device/patch_kernel.hpp"

namespace squall {

struct BlockShape {
  int threads;
  int shared_bytes;
};

inline constexpr int h100_shared_bytes = 227 << 10;

// Returns the patch size that runs fastest where a block may have `shared_bytes`, if any fits.
std::optional<PatchLimits> block_limits(const PatchRequest& request, int shared_bytes);

// Returns the kernels that the same case may need on a larger or smaller mesh, or on more or fewer
// ranks. They include `spec` itself.
std::vector<PatchKernelSpec> related_kernels(const PatchKernelSpec& spec, int shared_bytes);

PatchFormat block_format(const ElementForm& form, PatchLimits limits);
BlockShape block_shape(const PatchKernelSpec& spec);

// Returns the number of hardware registers that a thread needs so as not to spill.
int block_registers(const PatchKernelSpec& spec);

}  // namespace squall
