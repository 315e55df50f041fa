// The undisturbed flow that coefficients refer to, as a case gives it.
#pragma once

#include <optional>

#include "config/config.hpp"
#include "kernels/physics/gas.hpp"

namespace squall {

// Returns the uniform, steady and moving state of the far field, or else of a supersonic inlet, or
// else of a subsonic inlet and outlet, or else of the initial condition, with its section's name.
// Only the mesh's own `boundaries` count. Where they disagree, the one that the flow starts from is
// taken; two far fields that this does not tell apart give none.
std::optional<Named<Primitive<double, 3>>> find_free_stream(
    const Config& config, const std::vector<std::string>& boundaries, int dimensions);

// Follows the rule of `find_free_stream`, but only the pressure need be uniform, and an outlet's
// comes before the initial condition's.
std::optional<double> find_ambient_pressure(const Config& config,
                                            const std::vector<std::string>& boundaries,
                                            int dimensions);

}  // namespace squall
