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

  int element = none;   // the neighbour, numbered within its shape
  int boundary = none;  // where there is no neighbour
  Shape shape = Shape::quad;
  std::uint8_t face = 0;
  bool periodic = false;
  bool is_left = true;  // this side gives the face its normal and the Riemann solver's left state

  bool on_boundary() const { return boundary != none; }

  // Whether the neighbour counts the flux points of `own_face` the other way. Two anticlockwise
  // elements go along their common face in opposite directions.
  bool reverses(int own_face) const {
    return !on_boundary() && runs_anticlockwise(own_face) == runs_anticlockwise(face);
  }
};

struct ElementFace {
  Shape shape;
  int element;
  int face;
};

// Numbers of elements, ascending.
using ElementLists = PerShape<std::vector<int>>;

struct Element {
  std::int64_t tag = 0;  // its number in the file, for messages
  bool curved = false;
  std::array<FaceLink, max_faces> links = {};
};

// The elements of one shape, in the order of the file.
struct ElementBlock {
  Shape shape = Shape::quad;
  int order = 1;  // of the geometry
  std::vector<Element> elements;
  std::vector<int> nodes;  // each element's, in lattice order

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
  std::vector<std::string> boundaries;  // in lower case
};

// A position, and an element at one, as messages give them.
std::string describe(Point point);
std::string describe(std::int64_t element, Point point);

}  // namespace squall
