// A stand-in GPU, which counts the memory that a case would ask of an H100 and runs nothing.
#pragma once

#include "device/block_format.hpp"
#include "device/cpu/cpu_device.hpp"

namespace squall {

class DryRunGpu final : public CpuDevice {
 public:
  DryRunGpu() { set_capacity(0); }

  bool is_gpu() const override { return true; }

  using CpuDevice::build;
  std::unique_ptr<Kernel> build(const PatchKernelSpec& /*spec*/) override { return nullptr; }

  std::optional<PatchFormat> patch_format(const PatchRequest& request) const override {
    const std::optional<PatchLimits> limits = block_limits(request, h100_shared_bytes);
    if (!limits) return std::nullopt;
    return block_format(request.form, *limits);
  }
};

}  // namespace squall
