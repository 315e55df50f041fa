# Compiles each folder of src or tests as one unit, with its subfolders, which parses the libraries'
# headers a tenth as often. Names in its anonymous namespaces must therefore differ. CMake leaves out
# any file that has options of its own.
function(squall_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
    string(REGEX MATCH "^[^/]*/[^/]*" folder ${name})
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# The quick build parses the standard headers once. Other builds do not, so that they
# find any header that a file has forgotten.
function(squall_precompile_headers target)
  if(NOT SQUALL_QUICK_BUILD)
    return()
  endif()
  # fmt turns on optimisation by a pragma, which leaks out of a precompiled header with GCC 12.
  target_compile_options(${target} PUBLIC "-DFMT_GCC_PRAGMA(text)=")
  target_precompile_headers(${target} PRIVATE
    <algorithm> <array> <cmath> <deque> <filesystem> <fstream> <functional> <future> <list> <map>
    <memory> <numeric> <optional> <regex> <set> <span> <variant> <vector> <fmt/ranges.h> <mpi.h>)
endfunction()
