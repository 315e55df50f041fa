// A mesh: the geometry of its elements, and what lies across each face.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "element/shape.hpp"

namespace squall {

struct FaceLink {
  static constexpr int none = -1;

  int element = none;   // The neighbour is numbered within its shape.
  int boundary = none;  // This is set only where there is no neighbour.
  Shape shape = Shape::quad;
  std::uint8_t face = 0;
  bool periodic = false;
  bool is_left = true;  // The left side gives the normal and the Riemann solver's left state.

  bool on_boundary() const { return boundary != none; }

  // Says whether the neighbour counts the flux points of `own_face` the other way. Two
  // anticlockwise elements go along their common face in opposite directions.
  bool reverses(int own_face) const {
    return !on_boundary() && runs_anticlockwise(own_face) == runs_anticlockwise(face);
  }
};

struct ElementFace {
  Shape shape;
  int element;
  int face;
};

// Each list holds the element numbers of one shape, in ascending order.
using ElementLists = PerShape<std::vector<int>>;

struct Element {
  std::int64_t tag = 0;  // Messages identify the element by this number, which is the file's.
  bool curved = false;
  std::array<FaceLink, max_faces> links = {};
};

// A block holds the elements of one shape, in the order of the file.
struct ElementBlock {
  Shape shape = Shape::quad;
  int order = 1;  // This is the geometric order.
  std::vector<Element> elements;
  std::vector<int> nodes;  // [element][lattice index]

  int size() const { return static_cast<int>(elements.size()); }

  std::span<const int> nodes_of(int element) const {
    const std::size_t count = point_count(shape, order);
    return std::span(nodes).subspan(element * count, count);
  }

  // Corners wrap round: face f joins corners f and f + 1.
  int corner(int element, int corner) const {
    return nodes_of(element)[lattice_corner(shape, order, corner % face_count(shape))];
  }
};

struct Mesh {
  Mesh() {
    for (const Shape shape : all_shapes) blocks[shape].shape = shape;
  }

  int element_count() const { return sum_over(blocks, &ElementBlock::size); }

  void gather_nodes(Shape shape, int element, std::vector<Point>& positions) const {
    positions.clear();
    for (const int node : blocks[shape].nodes_of(element)) positions.push_back(nodes[node]);
  }

  std::string file;
  std::string uuid;
  std::vector<Point> nodes;
  PerShape<ElementBlock> blocks;
  std::vector<std::string> boundaries;  // The names are in lower case.
};

// Formats a position, or an element near a position, for a message.
std::string describe(Point point);
std::string describe(std::int64_t element, Point point);

}  // namespace squall
