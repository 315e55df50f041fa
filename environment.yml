# What a user who is not root needs to build Squall. docs/installing.md has the commands.
name: squall
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - openmpi
  - hdf5=*=nompi*
  - metis
  - libhwloc
  - cli11
  - eigen
  - fmt
  - nlohmann_json
  - tinyxml2
  - xxhash
  # CUDA 12 still supports the V100, and older drivers. Leave out these lines to build for CPUs only.
  - cuda-version=12
  - cuda-nvcc
  - cuda-nvrtc-dev
  - cuda-nvtx-dev
  - libcublas-dev
