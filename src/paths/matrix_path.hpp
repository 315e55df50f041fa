// The matrix path, which runs a stage as matrix products between pointwise kernels. It serves every
// case on every device, and the fused kernels are tested against it.
#pragma once

#include <memory>

#include "paths/kernel_path.hpp"

namespace squall {

template <class T>
std::unique_ptr<KernelPath<T>> make_matrix_path(const PathInputs& inputs);

}  // namespace squall
