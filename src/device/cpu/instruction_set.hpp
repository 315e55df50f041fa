// The builds of the CPU's fused kernel, one for each instruction set.
#pragma once

#include "kernels/fused_cpu/plan.hpp"

namespace squall {

// Higher orders take the matrix path. Only a developer's build sets this below the maximum order.
inline constexpr int max_simd_order = SQUALL_SIMD_MAX_ORDER;

template <class T>
struct SizedStage {
  SimdStage<T> stage;
  std::size_t scratch_values;
};

template <class T, int PackBytes>
SizedStage<T> hex_kernel(int order);

struct InstructionSet {
  const char* name;
  int pack_bytes;
  SimdStage<float> single_stage;
  SimdStage<double> double_stage;
  SizedStage<float> (*single_hex_kernel)(int order);
  SizedStage<double> (*double_hex_kernel)(int order);
};

// Each width is compiled for its own instruction set, so only a processor that has that set may
// call it.
template <int PackBytes>
InstructionSet simd_instructions(const char* name);

// Returns the widest set that this processor has, or the one that SQUALL_SIMD names.
InstructionSet chosen_instruction_set();

}  // namespace squall
