#include "device/cpu/simd_build.hpp"

#ifdef __x86_64__
const squall::InstructionSet squall::avx2_instructions = build_instruction_set<32>("avx2");
#endif
