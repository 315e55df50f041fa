# Finds the libraries, and names the package of any that is missing.
include(${CMAKE_CURRENT_LIST_DIR}/Fetch.cmake)

set(missing "")

macro(squall_need name what package)
  if(NOT ${name}_FOUND AND SQUALL_FETCH)
    squall_fetch(${name})
  endif()
  if(NOT ${name}_FOUND)
    string(APPEND missing "\n  ${what} (Debian and Ubuntu: ${package})")
  endif()
endmacro()

# Makes a target for a library that has no CMake package. One that is only headers has no `library`.
function(squall_find_library target header library)
  find_path(${target}_INCLUDE_DIR ${header} ${ARGN})
  if(library)
    find_library(${target}_LIBRARY ${library})
  endif()
  if(${target}_INCLUDE_DIR AND (${target}_LIBRARY OR NOT library))
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${${target}_INCLUDE_DIR})
    target_link_libraries(${target} INTERFACE ${${target}_LIBRARY})
    set(${target}_FOUND TRUE PARENT_SCOPE)
  endif()
endfunction()

find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)  # This is in the C library, but conda has one of its own.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI 3.1 COMPONENTS CXX QUIET)
squall_need(MPI_CXX "MPI 3.1" "libopenmpi-dev openmpi-bin")
find_package(OpenMP COMPONENTS CXX QUIET)
squall_need(OpenMP_CXX OpenMP "g++, or libomp-dev for Clang")
find_package(HDF5 1.10.7 COMPONENTS C HL QUIET)
squall_need(HDF5 "HDF5 1.10.7" libhdf5-dev)
squall_find_library(METIS metis.h metis)
squall_need(METIS "METIS 5" libmetis-dev)
squall_find_library(HWLOC hwloc.h hwloc)
squall_need(HWLOC hwloc libhwloc-dev)

find_package(Eigen3 NO_MODULE QUIET)
squall_need(Eigen3 Eigen libeigen3-dev)
find_package(fmt QUIET)
squall_need(fmt fmt libfmt-dev)
find_package(CLI11 QUIET)
squall_need(CLI11 CLI11 libcli11-dev)
find_package(nlohmann_json QUIET)
squall_need(nlohmann_json "JSON for Modern C++" nlohmann-json3-dev)
squall_find_library(INIH ini.h inih)
squall_need(INIH inih libinih-dev)
squall_find_library(XXHASH xxhash.h xxhash)
squall_need(XXHASH xxHash libxxhash-dev)
squall_find_library(TINYXML2 tinyxml2.h tinyxml2)
squall_need(TINYXML2 TinyXML-2 libtinyxml2-dev)
squall_find_library(STB_HEADERS stb_easy_font.h "" PATH_SUFFIXES stb)
squall_need(STB_HEADERS "the stb headers" libstb-dev)

if(SQUALL_TESTS)
  find_package(GTest CONFIG QUIET)
  squall_need(GTest "GoogleTest, for the tests" "libgtest-dev libgmock-dev")
endif()

# Kernels are compiled at run time, so only the toolkit's libraries are needed here.
set(SQUALL_HAS_CUDA OFF)
if(SQUALL_CUDA)
  find_package(CUDAToolkit 12.0 QUIET)
  if(CUDAToolkit_FOUND AND TARGET CUDA::nvrtc AND TARGET CUDA::cublas)
    set(SQUALL_HAS_CUDA ON)
    # NVIDIA's HPC SDK keeps cuBLAS apart from the rest of the toolkit.
    cmake_path(GET CUDA_cublas_LIBRARY PARENT_PATH cublas_folder)
    find_path(CUBLAS_INCLUDE_DIR cublas_v2.h HINTS ${cublas_folder}/../include ${CUDAToolkit_INCLUDE_DIRS}
              REQUIRED)
  elseif(NOT SQUALL_CUDA STREQUAL "AUTO")
    squall_need(NVRTC_AND_CUBLAS "CUDA 12 or 13, with NVRTC and cuBLAS" nvidia-cuda-toolkit)
  endif()
endif()

if(missing)
  message(FATAL_ERROR "Squall needs these, which were not found:${missing}\n"
                      "Load their modules, set CMAKE_PREFIX_PATH, or run tools/install-packages as root. "
                      "-DSQUALL_FETCH=ON downloads the small libraries, and environment.yml has the rest for conda. "
                      "See docs/installing.md.")
endif()

if(SQUALL_HAS_CUDA)
  message(STATUS "Squall: building for GPUs, with CUDA ${CUDAToolkit_VERSION}, and for CPUs")
else()
  message(STATUS "Squall: building for CPUs only; GPUs need CUDA 12 or 13 (set CUDAToolkit_ROOT)")
endif()
