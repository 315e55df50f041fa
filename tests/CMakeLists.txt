file(GLOB unit_sources CONFIGURE_DEPENDS kernels/*.cpp unit/*.cpp support/*.cpp)
if(NOT SQUALL_HAS_CUDA)
  list(FILTER unit_sources EXCLUDE REGEX "(nvrtc|generated_code)_test.cpp$")
endif()
add_executable(unit_tests ${unit_sources})
squall_compile_by_folder(unit_tests)
target_include_directories(unit_tests PRIVATE .)
target_compile_definitions(unit_tests PRIVATE SQUALL_COMPILER="${CMAKE_CXX_COMPILER}"
                                              SQUALL_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(unit_tests PRIVATE squall_core GTest::gtest GTest::gmock)
if(NOT SQUALL_QUICK_BUILD)
  target_compile_options(unit_tests PRIVATE -O1)  # the emulated kernels are slow to optimise
endif()

# tools/fuzz links these with Clang. Here they are only kept compiling.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(fuzz_targets OBJECT ${fuzz_sources})
set_target_properties(fuzz_targets PROPERTIES EXCLUDE_FROM_ALL ${SQUALL_QUICK_BUILD})
target_link_libraries(fuzz_targets PRIVATE squall_core)

set(pytest ${test_python} -m pytest -q -rsf -n 3 -p no:cacheprovider)
set(compiling_tests "Nvrtc.*:GeneratedCode.*")
add_test(NAME unit-quick COMMAND unit_tests --gtest_brief=1 --gtest_filter=-${compiling_tests})
add_test(NAME system-quick COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/system -m quick)
add_test(NAME system COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/system -m "not quick")
add_test(NAME unit-ranks COMMAND ${MPIEXEC_EXECUTABLE} -n 3 $<TARGET_FILE:unit_tests> --gtest_brief=1 --gtest_filter=SteeredSteps.*:NewtonSteps.*)
if(SQUALL_HAS_CUDA)
  add_test(NAME unit-compiling COMMAND unit_tests --gtest_brief=1 --gtest_filter=${compiling_tests})
endif()
if(SQUALL_PYTHON)
  add_test(NAME python COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/python)
endif()
set_tests_properties(unit-quick system-quick PROPERTIES LABELS quick)

# MPI libraries keep memory until exit, from code that they have unloaded by then.
get_directory_property(all_tests TESTS)
set_tests_properties(${all_tests} PROPERTIES ENVIRONMENT
  "SQUALL=$<TARGET_FILE:squall>;MPIEXEC=${MPIEXEC_EXECUTABLE};ASAN_OPTIONS=detect_leaks=0;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
set_property(TEST unit-ranks APPEND PROPERTY ENVIRONMENT
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
  PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe)
set_tests_properties(unit-ranks PROPERTIES TIMEOUT 900)
