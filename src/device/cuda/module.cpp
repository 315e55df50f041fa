#include "device/cuda/module.hpp"

#include <array>

#include "device/cuda/sources.hpp"

namespace squall::cuda {

void Module::load(const std::string& image) {
  CUmodule module = nullptr;
  check(driver().load_module(&module, image.c_str()));
  module_.reset(module, driver().unload_module);
  check(driver().get_function(&function_, module, entry_name));
  check(driver().set_attribute(function_, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                               shape_.shared_bytes));
}

void Module::launch(cudaStream_t stream, const void* arguments, Index count,
                    const int* guard) const {
  if (count == 0) return;
  CUlaunchAttribute early{};
  early.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION;
  early.value.programmaticStreamSerializationAllowed = 1;

  CUlaunchConfig config{};
  config.gridDimX = (count + shape_.items_per_block - 1) / shape_.items_per_block;
  config.blockDimX = shape_.threads;
  config.gridDimY = config.gridDimZ = config.blockDimY = config.blockDimZ = 1;
  config.sharedMemBytes = shape_.shared_bytes;
  config.hStream = stream;
  config.attrs = &early;
  config.numAttrs = shape_.starts_early ? 1 : 0;

  std::array<void*, 3> parameters{const_cast<void*>(arguments), &count, static_cast<void*>(&guard)};
  check(driver().launch(&config, function_, parameters.data(), nullptr));
}

std::size_t Module::stack_bytes() const {
  int bytes = 0;
  check(driver().get_attribute(&bytes, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, function_));
  return bytes;
}

}  // namespace squall::cuda
