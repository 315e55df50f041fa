// A stand-in GPU, which counts the memory that a case would ask of a real one and runs nothing.
#pragma once

#include "device/block_format.hpp"
#include "device/cpu/cpu_device.hpp"

namespace squall {

class DryRunGpu final : public CpuDevice {
 public:
  DryRunGpu() { set_capacity(0); }

  using CpuDevice::build;
  std::unique_ptr<Kernel> build(const PatchKernelSpec& /*spec*/) override { return nullptr; }

  std::optional<PatchFormat> patch_format(const PatchRequest& request) const override {
    return block_format(request.shape, request.order, block_limits(request));
  }
};

}  // namespace squall
