// The gradient that the scheme itself has for a stored solution.
#pragma once

#include <filesystem>

#include "mesh/mesh.hpp"

namespace squall {

// Returns what write-gradients would have stored, as [element][variable][axis][point]. The flow
// must be viscous and cover the whole mesh. Unlike a polynomial's own gradient, this one takes the
// jumps at faces and boundaries into account.
PerShape<std::vector<double>> corrected_gradient(const Mesh& mesh,
                                                 const std::filesystem::path& solution, bool force);

}  // namespace squall
