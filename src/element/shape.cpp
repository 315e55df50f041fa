#include "element/shape.hpp"

namespace squall {

std::vector<Point> lattice_points(Shape shape, int order) {
  std::vector<Point> points;
  for (int j = 0; j <= order; ++j) {
    for (int i = 0; i <= (is_tensor_product(shape) ? order : order - j); ++i) {
      points.push_back({(2.0 * i - order) / order, (2.0 * j - order) / order});
    }
  }
  return points;
}

int lattice_index(Shape shape, int order, int i, int j) {
  return i + j * (order + 1) - (!is_tensor_product(shape) ? j * (j - 1) / 2 : 0);
}

int lattice_corner(Shape shape, int order, int corner) {
  const bool right = corner == 1 || (corner == 2 && is_tensor_product(shape));
  return lattice_index(shape, order, right ? order : 0, corner >= 2 ? order : 0);
}

std::vector<int> lattice_outline(Shape shape, int order) {
  std::vector<int> nodes;
  const auto add_edge = [&](int i, int j, int di, int dj) {
    for (int k = 0; k < order; ++k) {
      nodes.push_back(lattice_index(shape, order, i + k * di, j + k * dj));
    }
  };
  add_edge(0, 0, 1, 0);
  add_edge(order, 0, is_tensor_product(shape) ? 0 : -1, 1);
  if (is_tensor_product(shape)) add_edge(order, order, -1, 0);
  add_edge(0, order, 0, -1);
  return nodes;
}

}  // namespace squall
