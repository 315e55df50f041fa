# Adds the CPU's fused kernel to a target, compiled once for each instruction set.
function(squall_add_simd_kernels target)
  set(baseline_flags -DSQUALL_PACK_BYTES=16)
  set(avx2_flags -DSQUALL_PACK_BYTES=32 -mavx2 -mfma)
  set(avx512_flags -DSQUALL_PACK_BYTES=64 -mavx512f -mavx512dq -mfma)

  set(instruction_sets baseline)
  set(max_order 8)
  if(SQUALL_QUICK_BUILD)
    set(max_order 4)
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND instruction_sets avx512)
    target_compile_definitions(${target} PRIVATE SQUALL_HAS_AVX512)
    # Under the sanitizers each set takes minutes to compile, so the one in the middle is left out.
    if(NOT SQUALL_SANITIZE)
      list(APPEND instruction_sets avx2)
      target_compile_definitions(${target} PRIVATE SQUALL_HAS_AVX2)
    endif()
  endif()
  target_compile_definitions(${target} PUBLIC SQUALL_SIMD_MAX_ORDER=${max_order})

  foreach(name ${instruction_sets})
    set(library squall_${name})
    add_library(${library} STATIC src/device/cpu/simd/hexahedra.cpp
      src/device/cpu/simd/operators.cpp src/device/cpu/simd/stage.cpp)
    set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${library} PRIVATE src .)
    target_compile_definitions(${library} PRIVATE SQUALL_SIMD_MAX_ORDER=${max_order})
    target_compile_options(${library} PRIVATE ${${name}_flags} -fno-semantic-interposition)
    if(SQUALL_QUICK_BUILD)
      # The quick tests would be slow with no optimisation at all.
      target_compile_options(${library} PRIVATE -O1)
    endif()
    if(SQUALL_SANITIZE)
      # Watching the scope of every inlined temporary would take many minutes to compile.
      target_compile_options(${library} PRIVATE -fno-sanitize-address-use-after-scope)
    endif()
    target_link_libraries(${target} PRIVATE ${library})
  endforeach()

  # For the same reason, the baseline is not instrumented where the tests run the AVX-512 set.
  if(SQUALL_SANITIZE AND TARGET squall_avx512)
    include(CheckCXXSourceRuns)
    check_cxx_source_runs("int main() { return !__builtin_cpu_supports(\"avx512dq\"); }" SQUALL_RUNS_AVX512)
    if(SQUALL_RUNS_AVX512)
      target_compile_options(squall_baseline PRIVATE -fno-sanitize=all)
    endif()
  endif()
endfunction()
