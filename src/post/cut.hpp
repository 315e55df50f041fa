// What a plane shows of an element: all of a flat one, or a cut through a hexahedron.
#pragma once

#include "element/polynomials.hpp"
#include "post/lattice_cells.hpp"

namespace squall {

// A slice is the plane on which one coordinate has a given value.
struct Slice {
  int axis = 2;
  double at = 0;

  // Returns the other two coordinates in their order, and then the distance from the plane.
  Point in_view(Point position) const {
    return {position[axis == 0 ? 1 : 0], position[axis == 2 ? 1 : 2], position[axis] - at};
  }
};

// Says whether an element whose nodes lie in a box may reach the plane z = 0. It may bulge between
// them.
inline bool may_meet_plane(const Box& nodes) {
  return std::min(nodes.high.z, -nodes.low.z) >= (nodes.low.z - nodes.high.z) / 4;
}

struct Cut {
  struct Vertex {
    Point position;
    Point reference;
  };
  struct Line {
    int face;
    Point from;
    Point to;
  };

  std::vector<std::array<Vertex, 3>> triangles;
  std::vector<Line> outline;
};

// A cutter joins the points of a lattice by straight lines.
class Cutter {
 public:
  Cutter(Shape shape, int divisions, const NodalBasis& map);

  // The plane is z = 0.
  Cut cut(const std::vector<Point>& nodes) const;

 private:
  void add_flat(Cut& cut, const std::vector<Cut::Vertex>& vertices) const;
  void add_solid(Cut& cut, const std::vector<Cut::Vertex>& vertices,
                 const std::vector<int>& cell) const;

  Shape shape_;
  int divisions_;
  std::vector<Point> points_;
  LatticeCells cells_;
  Matrix from_nodes_;
};

}  // namespace squall
