#include "device/cuda/runtime.hpp"

#include "base/errors.hpp"
#include "os/shared_library.hpp"

namespace squall::cuda {

void check(cudaError_t status) {
  if (status != cudaSuccess) throw bad_environment("CUDA: {}", cudaGetErrorString(status));
}

void check(CUresult status) {
  if (status == CUDA_SUCCESS) return;
  const char* text = nullptr;
  driver().error_string(status, &text);
  throw bad_environment("CUDA: {}", text != nullptr ? text : "unknown error");
}

const Driver& driver() {
  static const Driver functions = [] {
    const SharedLibrary library("libcuda.so.1", "install the NVIDIA driver");
    return Driver{library.function<decltype(cuGetErrorString)>("cuGetErrorString"),
                  library.function<decltype(cuModuleLoadData)>("cuModuleLoadData"),
                  library.function<decltype(cuModuleUnload)>("cuModuleUnload"),
                  library.function<decltype(cuModuleGetFunction)>("cuModuleGetFunction"),
                  library.function<decltype(cuFuncGetAttribute)>("cuFuncGetAttribute"),
                  library.function<decltype(cuFuncSetAttribute)>("cuFuncSetAttribute"),
                  library.function<decltype(cuLaunchKernelEx)>("cuLaunchKernelEx")};
  }();
  return functions;
}

}  // namespace squall::cuda
