// Compiles device code with NVRTC, which needs no GPU.
#pragma once

#include <string>

namespace squall::cuda {

// `architecture` is ten times the compute capability. The result is machine code, or PTX for a GPU
// that is newer than the toolkit.
std::string compile(const std::string& source, int architecture);

// Returns everything that the result of `compile` depends on, as the kernel cache's recipe.
std::string recipe_of(const std::string& source, int architecture);

}  // namespace squall::cuda
