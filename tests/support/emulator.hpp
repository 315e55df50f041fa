// Runs the GPU's fused kernels on the host, one thread at a time.
//
// Threads go in a new random order at each phase, and shared memory starts full of NaNs, so a
// missing barrier or a read of something unwritten changes the result.
#pragma once

#include "device/cpu/cpu_device.hpp"

namespace squall::test {

// It has kernels for orders 0, 2, 3 and 4 in double precision, and for order 3 in single precision;
// the viscous ones only for orders 3 and 4 in double precision.
class EmulatedGpu : public CpuDevice {
 public:
  using CpuDevice::build;
  std::unique_ptr<Kernel> build(const PatchKernelSpec& spec) override;
  std::optional<PatchFormat> patch_format(const PatchRequest& request) const override;

  // So that the solver orders its work and messages as it does for a GPU.
  bool is_asynchronous() const override { return true; }
};

}  // namespace squall::test
