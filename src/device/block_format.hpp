// The size and layout of patches for the kernels that run on GPU thread blocks.
#pragma once

#include "device/patch_kernel.hpp"

namespace squall {

struct BlockShape {
  int threads;
  int shared_bytes;
};

// The patches that run fastest, for a rank that has so many elements of the shape.
PatchLimits block_limits(Shape shape, int order, int elements);

PatchFormat block_format(Shape shape, int order, PatchLimits limits);
BlockShape block_shape(Shape shape, int order, Precision precision, PatchLimits limits,
                       bool filtered);

// The registers that a thread needs so as not to spill.
int block_registers(Shape shape, int order, Precision precision);

}  // namespace squall
