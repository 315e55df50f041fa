#include "post/lattice_cells.hpp"

namespace squall {

namespace {

LatticeCells subdivide_hexahedron(int divisions) {
  LatticeCells cells;
  for (int cell = 0; cell < divisions * divisions * divisions; ++cell) {
    const int first = lattice_index(Shape::hex, divisions, cell % divisions,
                                    cell / divisions % divisions, cell / divisions / divisions);
    std::vector<int>& corners = cells.emplace_back();
    for (int corner = 0; corner < 8; ++corner) {
      const auto [i, j, k] = corner_steps(Shape::hex, corner);
      corners.push_back(first + lattice_index(Shape::hex, divisions, i, j, k));
    }
  }
  return cells;
}

// Each part of the cell is a box of the lattice, which along each axis has the first point, the
// last or those in between. Files of version 1.0 have the upright edges in this order.
std::vector<int> lagrange_hexahedron(int order) {
  constexpr std::array parts{"000", "100", "110", "010", "001", "101", "111", "011", "*00",
                             "1*0", "*10", "0*0", "*01", "1*1", "*11", "0*1", "00*", "10*",
                             "01*", "11*", "0**", "1**", "*0*", "*1*", "**0", "**1", "***"};
  std::vector<int> points;
  for (const char* part : parts) {
    const auto first = [&](int axis) { return part[axis] == '*' ? 1 : (part[axis] - '0') * order; };
    const auto last = [&](int axis) { return part[axis] == '*' ? order - 1 : first(axis); };
    for (int k = first(2); k <= last(2); ++k) {
      for (int j = first(1); j <= last(1); ++j) {
        for (int i = first(0); i <= last(0); ++i)
          points.push_back(lattice_index(Shape::hex, order, i, j, k));
      }
    }
  }
  return points;
}

}  // namespace

LatticeCells subdivide(Shape shape, int divisions) {
  if (shape == Shape::hex) return subdivide_hexahedron(divisions);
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
  if (shape == Shape::hex) return lagrange_hexahedron(order);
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
