// Writes the few lines that instantiate a kernel from the headers in kernels/.
#pragma once

#include <span>
#include <string>

#include "device/device.hpp"

namespace squall::cuda {

struct EmbeddedHeader {
  const char* name;
  const char* text;
};

// The build generates this function from the headers in kernels/.
std::span<const EmbeddedHeader> embedded_headers();

// Every source defines one kernel of this name.
inline constexpr const char* entry_name = "squall_kernel";

inline constexpr int pointwise_threads = 256;

std::string pointwise_source(const std::type_info& type);
std::string field_source(const Program& program, Precision precision);

// `blocks` thread blocks must fit on a multiprocessor, which limits the registers of each.
std::string patch_source(const PatchKernelSpec& spec, int blocks);

}  // namespace squall::cuda
