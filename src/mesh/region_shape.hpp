// A part of the plane, made of boxes and ellipses joined by + and -.
#pragma once

#include <functional>
#include <string_view>

#include "element/shape.hpp"

namespace squall {

// Says whether a point is inside, or on the edge.
using RegionShape = std::function<bool(Point)>;

// Throws std::invalid_argument, saying what is wrong with the text.
RegionShape parse_region_shape(std::string_view text);

}  // namespace squall
