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
  Point reference;
};

// Returns locations in the order of the points, leaving out points outside the rank's own elements.
// A point on a face goes to the element that comes first by shape, then in the mesh.
std::vector<Location> locate_points(const MeshPart& part, std::span<const Point> points);

}  // namespace squall
