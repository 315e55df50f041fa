#include "settings/variables.hpp"

#include <cmath>

#include <fmt/format.h>

#include "base/point.hpp"

namespace squall {
namespace {

Variables state_names(int dimensions, const std::string& prefix, const std::string& last) {
  Variables names{"rho"};
  for (const std::string& component : velocity_names(dimensions))
    names.push_back(prefix + component);
  names.push_back(last);
  return names;
}

}  // namespace

Variables velocity_names(int dimensions) {
  return dimensions == 3 ? Variables{"u", "v", "w"} : Variables{"u", "v"};
}

Variables conserved_names(int dimensions) {
  return state_names(dimensions, "rho", "E");
}

Variables primitive_names(int dimensions) {
  return state_names(dimensions, "", "p");
}

std::optional<std::string> unmet_bound(const std::string& name, double value) {
  if (name == "rho" || name == "p") {
    if (!std::isfinite(value) || value <= 0) return "positive";
  } else if (!std::isfinite(value * value)) {  // The energy holds the square of a velocity.
    return "finite";
  }
  return std::nullopt;
}

Variables with_coordinates(int dimensions, const Variables& names) {
  Variables all{"x", "y", dimensions == 3 ? "z" : "", "t"};
  all.insert(all.end(), names.begin(), names.end());
  return all;
}

Variables with_gradients(int dimensions, const Variables& names) {
  Variables all = names;
  for (const std::string& name : names) {
    for (int axis = 0; axis < dimensions; ++axis)
      all.push_back(fmt::format("grad_{}_{}", name, axis_names[axis]));
  }
  return all;
}

}  // namespace squall
