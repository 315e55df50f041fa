// The gradient that the scheme itself has for a stored solution.
#pragma once

#include <filesystem>

#include "mesh/mesh.hpp"

namespace squall {

// Of a viscous flow on the whole mesh, as [element][variable][x, y][point]: what write-gradients
// would have stored. It takes the jumps at faces and boundaries into account, as a polynomial's own
// gradient does not.
PerShape<std::vector<double>> corrected_gradient(const Mesh& mesh,
                                                 const std::filesystem::path& solution, bool force);

}  // namespace squall
