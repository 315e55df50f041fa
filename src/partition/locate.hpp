// Finds the elements that hold given points.
#pragma once

#include <span>
#include <vector>

#include "partition/mesh_part.hpp"

namespace squall {

struct Location {
  int point;
  Shape shape;
  int element;
  Point reference;  // (xi, eta)
};

// In the order of the points, leaving out those that are not in the rank's own elements. A point on
// a face goes to the element that is first by shape, then in the mesh.
std::vector<Location> locate_points(const MeshPart& part, std::span<const Point> points);

}  // namespace squall
