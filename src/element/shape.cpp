#include "element/shape.hpp"

#include "base/text.hpp"

namespace squall {
namespace {

// Returns the index, s + 2 t, of a corner of a face's ring.
int corner_index(Shape shape, int face, int k) {
  const Point at = corner_on_face(shape, face, k);
  return (at.x > 0 ? 1 : 0) + (at.y > 0 ? 2 : 0);
}

}  // namespace

std::string counted(Index count, Shape shape) {
  return counted(count, row_of(shape).noun, row_of(shape).plural);
}

// Two neighbouring corners settle the symmetry.
Orientation orientation_of(Shape shape, int face, Shape other_shape, int other_face, int rotation) {
  const auto corners = static_cast<int>(face_ring(shape, face).size());
  const auto fits = [&](Orientation orientation, int k) {
    return orientation.facing(corner_index(shape, face, k), 2) ==
           corner_index(other_shape, other_face, (rotation + corners - k) % corners);
  };
  Orientation orientation;
  while (!fits(orientation, 0) || !fits(orientation, 1)) ++orientation.bits;
  return orientation;
}

std::vector<Point> lattice_points(Shape shape, int order) {
  const bool is_solid = dimensions_of(shape) == 3;
  const auto at = [&](int step) { return (2.0 * step - order) / order; };
  std::vector<Point> points;
  for (int k = 0; k <= (is_solid ? order : 0); ++k) {
    for (int j = 0; j <= order; ++j) {
      for (int i = 0; i <= (is_tensor_product(shape) ? order : order - j); ++i)
        points.emplace_back(at(i), at(j), is_solid ? at(k) : 0);
    }
  }
  return points;
}

int lattice_index(Shape shape, int order, int i, int j, int k) {
  return i + (j + k * (order + 1)) * (order + 1) - (is_tensor_product(shape) ? 0 : j * (j - 1) / 2);
}

std::array<int, 3> corner_steps(Shape shape, int corner) {
  const int in_plane = corner % 4;
  const bool is_right = in_plane == 1 || (in_plane == 2 && is_tensor_product(shape));
  return {is_right ? 1 : 0, in_plane / 2, corner / 4};
}

Point corner_on_face(Shape shape, int face, int k) {
  const ReferenceFace& frame = row_of(shape).faces[face];
  const auto [i, j, l] = corner_steps(shape, frame.ring[k]);
  const Point offset = Point(2 * i - 1, 2 * j - 1, 2 * l - 1) - frame.middle;
  return {dot(offset, frame.along) > 0 ? 1.0 : -1.0, dot(offset, frame.across) > 0 ? 1.0 : -1.0};
}

int lattice_corner(Shape shape, int order, int corner) {
  const auto [i, j, k] = corner_steps(shape, corner);
  return lattice_index(shape, order, i * order, j * order, k * order);
}

std::array<double, 8> corner_weights(Shape shape, Point reference) {
  const Point fraction = 0.5 * (reference + Point(1, 1, 1));
  if (!is_tensor_product(shape)) return {1 - fraction.x - fraction.y, fraction.x, fraction.y};
  std::array<double, 8> weights{};
  for (int corner = 0; corner < corner_count(shape); ++corner) {
    weights[corner] = 1;
    for (int axis = 0; axis < dimensions_of(shape); ++axis)
      weights[corner] *=
          corner_steps(shape, corner)[axis] == 1 ? fraction[axis] : 1 - fraction[axis];
  }
  return weights;
}

std::vector<std::array<int, 2>> edges_of(Shape shape) {
  if (shape == Shape::hex) {
    return {{0, 1}, {0, 3}, {0, 4}, {1, 2}, {1, 5}, {2, 3},
            {2, 6}, {3, 7}, {4, 5}, {4, 7}, {5, 6}, {6, 7}};
  }
  std::vector<std::array<int, 2>> edges(face_count(shape));
  for (int face = 0; face < face_count(shape); ++face)
    edges[face] = {face_ring(shape, face)[0], face_ring(shape, face)[1]};
  return edges;
}

int lattice_on_edge(Shape shape, int order, std::array<int, 2> edge, int steps) {
  const auto at = [&](int axis) {
    return (order - steps) * corner_steps(shape, edge[0])[axis] +
           steps * corner_steps(shape, edge[1])[axis];
  };
  return lattice_index(shape, order, at(0), at(1), at(2));
}

std::vector<int> lattice_outline(Shape shape, int order) {
  std::vector<int> nodes;
  for (const std::array<int, 2>& edge : edges_of(shape)) {
    for (int k = 0; k < order; ++k) nodes.push_back(lattice_on_edge(shape, order, edge, k));
  }
  return nodes;
}

}  // namespace squall
