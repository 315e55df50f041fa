// Places the interior nodes of an element of which only the edges are given.
#pragma once

#include "element/matrix.hpp"
#include "element/shape.hpp"

namespace squall {

// From an element's nodes to all of them, in lattice order; the columns of interior nodes are zero.
// Each edge's departure from straightness is blended inwards, which is exact for a quadratic map.
Matrix blend_from_edges(Shape shape, int order);

}  // namespace squall
