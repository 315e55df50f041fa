// Instantiates the fused kernel for the instruction set of the file that includes this.
//
// Such a file must use nothing else: the linker keeps one copy of each inline function, and might
// keep one that the processor cannot run.
#pragma once

#include "device/cpu/instruction_set.hpp"
#include "kernels/simd/stage.hpp"

namespace squall {

template <int PackBytes>
consteval InstructionSet build_instruction_set(const char* name) {
  return {name, PackBytes, SimdPatch<Pack<float, PackBytes>, highest_order + 1>::run,
          SimdPatch<Pack<double, PackBytes>, highest_order + 1>::run};
}

}  // namespace squall
