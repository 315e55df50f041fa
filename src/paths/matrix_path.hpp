// A stage as matrix products between pointwise kernels. It serves every case on every device, and
// the fused kernels are tested against it.
#pragma once

#include <memory>

#include "paths/kernel_path.hpp"

namespace squall {

// Every element is its own patch, so every face has slots.
inline constexpr PatchLimits matrix_limits{1, max_faces};

template <class T>
std::unique_ptr<KernelPath<T>> make_matrix_path(Device& device,
                                                const Discretisation& discretisation,
                                                const PatchLayout& layout, const Settings& settings,
                                                const std::vector<FaceKind>& boundaries);

}  // namespace squall
