// The CPU's fused kernel. CMake compiles this folder once for each instruction set.
//
// Its files must use nothing but the kernel: the linker keeps one copy of each inline function, and
// might keep one that the processor cannot run.
#include "kernels/fused_cpu/stage.hpp"

#include "device/cpu/instruction_set.hpp"

namespace squall {

template <int PackBytes>
InstructionSet simd_instructions(const char* name) {
  return {name,
          PackBytes,
          SimdPatch<Pack<float, PackBytes>, max_simd_order>::run,
          SimdPatch<Pack<double, PackBytes>, max_simd_order>::run,
          hex_kernel<float, PackBytes>,
          hex_kernel<double, PackBytes>};
}

template InstructionSet simd_instructions<SQUALL_PACK_BYTES>(const char* name);

}  // namespace squall
