// Places the interior nodes of an element of which only the edges are given.
#pragma once

#include "element/matrix.hpp"
#include "element/shape.hpp"

namespace squall {

// Returns the matrix from an element's edge nodes to all its nodes. Rows and columns are in lattice
// order, and the columns of interior nodes are zero. Each edge's departure from straightness is
// blended inwards, which is exact for a quadratic map.
Matrix blend_from_edges(Shape shape, int order);

}  // namespace squall
