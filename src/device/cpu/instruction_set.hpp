// The builds of the CPU's fused kernel, one for each instruction set.
#pragma once

#include "element/point_sets.hpp"
#include "kernels/simd/plan.hpp"

namespace squall {

struct InstructionSet {
  const char* name;
  int pack_bytes;
  SimdStage<float> single_stage;
  SimdStage<double> double_stage;
};

// Each is defined in a file that is compiled for it alone. The last two exist only on x86-64.
extern const InstructionSet baseline_instructions;
extern const InstructionSet avx2_instructions;
extern const InstructionSet avx512_instructions;

// The widest that this processor has, or the one that SQUALL_SIMD names.
const InstructionSet& chosen_instruction_set();

}  // namespace squall
