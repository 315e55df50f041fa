#include "device/cpu/simd_build.hpp"

#ifdef __x86_64__
const squall::InstructionSet squall::avx512_instructions = build_instruction_set<64>("avx512");
#endif
