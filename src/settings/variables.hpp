// The names of the variables, in two dimensions and in three.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace squall {

using Variables = std::vector<std::string>;

Variables velocity_names(int dimensions);
Variables conserved_names(int dimensions);
Variables primitive_names(int dimensions);

// If no gas can have this value of a primitive variable, returns what it must be, such as "finite".
std::optional<std::string> unmet_bound(const std::string& name, double value);

// Returns x, y, z and t, followed by `names`. In two dimensions, z has an empty name.
Variables with_coordinates(int dimensions, const Variables& names = {});

// Returns `names`, followed by grad_<name>_<axis> for each name and each axis.
Variables with_gradients(int dimensions, const Variables& names);

}  // namespace squall
