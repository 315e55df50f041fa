// The shape of a region: simple shapes joined by + and -.
#pragma once

#include <functional>
#include <string_view>

#include "element/shape.hpp"

namespace squall {

// A region shape says whether a point is inside it or on its edge.
using RegionShape = std::function<bool(Point)>;

// Throws std::invalid_argument, saying what is wrong with the text.
RegionShape parse_region_shape(std::string_view text, int dimensions);

}  // namespace squall
