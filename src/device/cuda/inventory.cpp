// Lists the GPUs.
#include <fmt/format.h>
#include <nvrtc.h>

#include "base/text.hpp"
#include "device/binding.hpp"
#include "device/cuda/runtime.hpp"

namespace squall {
namespace {

std::string format_uuid(const cudaUUID_t& uuid) {
  std::string text = "GPU";
  for (int i = 0; i < 16; ++i) {
    if (i == 0 || i == 4 || i == 6 || i == 8 || i == 10) text += '-';
    text += fmt::format("{:02x}", static_cast<unsigned char>(uuid.bytes[i]));
  }
  return text;
}

}  // namespace

GpuInventory find_gpus() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status != cudaSuccess || count == 0) {
    int driver_version = 0;
    cudaDriverGetVersion(&driver_version);
    const bool is_absence = driver_version == 0 || status == cudaSuccess ||
                            status == cudaErrorNoDevice || status == cudaErrorInsufficientDriver;
    return {{},
            is_absence ? explain_no_gpu(driver_version, CUDART_VERSION, environment_variable)
                       : fmt::format("CUDA cannot start: {}", cudaGetErrorString(status))};
  }

  GpuInventory inventory;
  for (int index = 0; index < count; ++index) {
    cudaDeviceProp properties{};
    cuda::check(cudaGetDeviceProperties(&properties, index));
    inventory.gpus.push_back({properties.name, format_uuid(properties.uuid),
                              fmt::format("{:04x}:{:02x}:{:02x}.0", properties.pciDomainID,
                                          properties.pciBusID, properties.pciDeviceID)});
  }
  return inventory;
}

std::string cuda_versions() {
  const auto dotted = [](int version) {
    return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
  };
  int driver = 0;
  int major = 0;
  int minor = 0;
  cudaDriverGetVersion(&driver);
  nvrtcVersion(&major, &minor);
  return fmt::format("CUDA {}, NVRTC {}.{}, {}", dotted(CUDART_VERSION), major, minor,
                     driver == 0 ? "no driver" : "a driver for " + dotted(driver));
}

}  // namespace squall
