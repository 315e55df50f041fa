// A stage as one kernel for each shape.
#pragma once

#include <memory>

#include "paths/kernel_path.hpp"

namespace squall {

template <class T>
std::unique_ptr<KernelPath<T>> make_fused_path(Device& device, const Discretisation& discretisation,
                                               const PatchLayout& layout,
                                               const PerShape<PatchFormat>& formats,
                                               const StageFeatures& features,
                                               const std::vector<FaceKind>& boundaries);

}  // namespace squall
