// Cells on an element's lattice, as lists of its points.
#pragma once

#include "element/shape.hpp"

namespace squall {

using LatticeCells = std::vector<std::vector<int>>;

// Returns straight cells of the element's own shape, each with its corners anticlockwise.
LatticeCells subdivide(Shape shape, int divisions);

// Returns the lattice's points in the order of VTK's Lagrange cell.
std::vector<int> lagrange_cell(Shape shape, int order);

}  // namespace squall
