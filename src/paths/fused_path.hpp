// The fused path, which runs a stage as one kernel for each shape.
#pragma once

#include <memory>

#include "paths/kernel_path.hpp"

namespace squall {

template <class T>
std::unique_ptr<KernelPath<T>> make_fused_path(const PathInputs& inputs,
                                               const PerShape<PatchFormat>& formats);

}  // namespace squall
