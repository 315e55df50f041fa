#include "post/lattice_cells.hpp"

namespace squall {

LatticeCells subdivide(Shape shape, int divisions) {
  const auto at = [&](int i, int j) { return lattice_index(shape, divisions, i, j); };
  LatticeCells cells;
  for (int j = 0; j < divisions; ++j) {
    for (int i = 0; i < divisions; ++i) {
      if (is_tensor_product(shape)) {
        cells.push_back({at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j + 1)});
        continue;
      }
      if (i + j < divisions) cells.push_back({at(i, j), at(i + 1, j), at(i, j + 1)});
      if (i + j + 1 < divisions) cells.push_back({at(i + 1, j), at(i + 1, j + 1), at(i, j + 1)});
    }
  }
  return cells;
}

// VTK lists the corners, then the edges, then the inside: row by row in a quadrilateral, and in a
// triangle as a smaller triangle.
std::vector<int> lagrange_cell(Shape shape, int order) {
  std::vector<int> points;
  const auto add = [&](int i, int j) { points.push_back(lattice_index(shape, order, i, j)); };
  const auto add_edge = [&](int i, int j, int di, int dj, int steps) {
    for (int k = 1; k < steps; ++k) add(i + k * di, j + k * dj);
  };
  if (is_tensor_product(shape)) {
    for (int corner = 0; corner < 4; ++corner)
      points.push_back(lattice_corner(shape, order, corner));
    add_edge(0, 0, 1, 0, order);
    add_edge(order, 0, 0, 1, order);
    add_edge(0, order, 1, 0, order);
    add_edge(0, 0, 0, 1, order);
    for (int j = 1; j < order; ++j) add_edge(0, j, 1, 0, order);
    return points;
  }
  for (int low = 0, size = order; size >= 0; ++low, size -= 3) {
    add(low, low);
    if (size == 0) break;
    add(low + size, low);
    add(low, low + size);
    add_edge(low, low, 1, 0, size);
    add_edge(low + size, low, -1, 1, size);
    add_edge(low, low + size, 0, -1, size);
  }
  return points;
}

}  // namespace squall
