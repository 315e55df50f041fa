// CUDA's runtime, and the few calls that it lacks before version 12.8.
#pragma once

#include <cuda.h>
#include <cuda_runtime_api.h>

#include <memory>

namespace squall::cuda {

void check(cudaError_t status);
void check(CUresult status);

// The driver is opened at run time: a program linked to it cannot start on a host that has none.
struct Driver {
  decltype(&cuGetErrorString) error_string;
  decltype(&cuModuleLoadData) load_module;
  decltype(&cuModuleUnload) unload_module;
  decltype(&cuModuleGetFunction) get_function;
  decltype(&cuFuncGetAttribute) get_attribute;
  decltype(&cuFuncSetAttribute) set_attribute;
  decltype(&cuLaunchKernelEx) launch;
};

const Driver& driver();

// Owns a CUDA handle, which is a pointer.
template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

}  // namespace squall::cuda
