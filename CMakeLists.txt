cmake_minimum_required(VERSION 3.22)
project(squall VERSION 0.2.0 DESCRIPTION "Compressible flow by flux reconstruction, on GPUs or CPUs"
        LANGUAGES C CXX)  # C is for finding HDF5

set(SQUALL_CUDA AUTO CACHE STRING "Build the GPU back end: AUTO, ON or OFF")
option(SQUALL_FETCH "Download the small libraries that are not installed" OFF)
option(SQUALL_PYTHON "Build the Python package, as pip does" OFF)
option(SQUALL_TESTS "Build the tests" OFF)
option(SQUALL_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SQUALL_WERROR "Treat warnings as errors" OFF)
option(SQUALL_QUICK_BUILD "Build the CPU's fused kernel for one instruction set, up to order 4" OFF)

if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
elseif(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)  # for this folder alone
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/Dependencies.cmake)
include(cmake/CompileByFolder.cmake)
include(cmake/SimdKernels.cmake)

if(PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  find_program(SQUALL_CCACHE ccache)
  if(SQUALL_CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${SQUALL_CCACHE})
  endif()
endif()

# Contraction is off so that results do not depend on how the compiler inlines; see number.hpp.
add_compile_options(-Wall -Wextra -Wpedantic -ffp-contract=off -fno-math-errno)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # a false alarm inside std::string, GCC bug 105329
endif()
if(SQUALL_QUICK_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU"
   AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
  # GCC then emits no calls to std::move and its like, and seldom collects its garbage.
  add_compile_options(-ffold-simple-inlines --param=ggc-min-heapsize=1048576)
endif()
if(SQUALL_WERROR)
  add_compile_options(-Werror)
endif()
if(SQUALL_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "src/(cli|device/cpu/simd)/[^/]*$")
if(SQUALL_HAS_CUDA)
  list(FILTER sources EXCLUDE REGEX "src/device/no_cuda.cpp$")
  file(GLOB_RECURSE kernel_headers CONFIGURE_DEPENDS kernels/*.hpp)
  set(embedded ${PROJECT_BINARY_DIR}/embedded_headers.cpp)
  add_custom_command(
    OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${embedded}
            -P ${PROJECT_SOURCE_DIR}/cmake/EmbedHeaders.cmake
    DEPENDS ${kernel_headers} cmake/EmbedHeaders.cmake
    VERBATIM)
else()
  list(FILTER sources EXCLUDE REGEX "src/device/cuda/[^/]*$")
endif()

add_library(squall_core STATIC ${sources})
squall_compile_by_folder(squall_core)
target_sources(squall_core PRIVATE ${embedded})
squall_add_simd_kernels(squall_core)
set_target_properties(squall_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(squall_core PRIVATE -fno-semantic-interposition)
squall_precompile_headers(squall_core)
target_include_directories(squall_core PUBLIC include src .)
target_compile_definitions(squall_core PRIVATE EIGEN_DONT_PARALLELIZE)
string(JOIN ", " built_with "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
       "Eigen ${Eigen3_VERSION}" "fmt ${fmt_VERSION}" "CLI11 ${CLI11_VERSION}"
       "nlohmann/json ${nlohmann_json_VERSION}" hwloc inih stb TinyXML-2 xxHash)
set_source_files_properties(src/base/version.cpp PROPERTIES COMPILE_DEFINITIONS
                            "SQUALL_VERSION=\"${PROJECT_VERSION}\";SQUALL_BUILT_WITH=\"${built_with}\"")
target_link_libraries(squall_core
  PUBLIC fmt::fmt MPI::MPI_CXX OpenMP::OpenMP_CXX
  PRIVATE Eigen3::Eigen HDF5::HDF5 hdf5::hdf5_hl HWLOC INIH METIS STB_HEADERS TINYXML2 XXHASH
          Iconv::Iconv nlohmann_json::nlohmann_json Threads::Threads ${CMAKE_DL_LIBS})
if(SQUALL_HAS_CUDA)
  # CUDA::nvrtc would bring in the driver library, without which the program could not start.
  target_link_libraries(squall_core PRIVATE CUDA::cudart_static ${CUDA_nvrtc_LIBRARY})
  # cuBLAS is opened only when it is needed, so just its folder goes on the run path.
  target_include_directories(squall_core SYSTEM PRIVATE ${CUBLAS_INCLUDE_DIR})
  target_link_directories(squall_core INTERFACE ${cublas_folder})
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
add_executable(squall ${cli_sources})
squall_compile_by_folder(squall)
target_link_libraries(squall PRIVATE squall_core CLI11::CLI11)

include(cmake/Install.cmake)
if(SQUALL_TESTS)
  include(cmake/TestPython.cmake)
endif()
if(SQUALL_PYTHON)
  include(cmake/Python.cmake)
endif()

if(SQUALL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
