// Runs the CPU's fused kernel on OpenMP threads.
#pragma once

#include "device/cpu/instruction_set.hpp"
#include "device/cpu/thread_governor.hpp"
#include "device/device.hpp"

namespace squall {

PatchFormat simd_format(const InstructionSet& instructions, const PatchRequest& request);

std::unique_ptr<Kernel> make_simd_kernel(Device& device, ThreadGovernor& governor,
                                         const InstructionSet& instructions,
                                         const PatchKernelSpec& spec);

}  // namespace squall
