#include "device/cpu/instruction_set.hpp"

#include <vector>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace squall {

InstructionSet chosen_instruction_set() {
  std::vector<InstructionSet> available{simd_instructions<16>("baseline")};
#ifdef SQUALL_HAS_AVX2
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    available.push_back(simd_instructions<32>("avx2"));
#endif
#ifdef SQUALL_HAS_AVX512
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
    available.push_back(simd_instructions<64>("avx512"));
#endif
  const std::string wanted = environment_variable("SQUALL_SIMD").value_or("");
  if (wanted.empty()) return available.back();

  std::string names;
  for (const InstructionSet& set : available) {
    if (wanted == set.name) return set;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", set.name);
  }
  throw bad_environment("SQUALL_SIMD is '{}', but this processor has only {}", excerpt(wanted),
                        names);
}

}  // namespace squall
