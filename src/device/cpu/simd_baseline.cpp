#include "device/cpu/simd_build.hpp"

const squall::InstructionSet squall::baseline_instructions = build_instruction_set<16>("baseline");
