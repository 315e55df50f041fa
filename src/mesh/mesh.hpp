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
  Orientation orientation = {};  // This takes the face's own points to the neighbour's.
  bool periodic : 1 = false;
  bool is_left : 1 = true;  // The left side gives the normal and the Riemann solver's left state.

  bool on_boundary() const { return boundary != none; }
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

  int corner(int element, int corner) const {
    return nodes_of(element)[lattice_corner(shape, order, corner)];
  }
};

struct Mesh {
  Mesh() {
    for (const Shape shape : all_shapes) blocks[shape].shape = shape;
  }

  int element_count() const { return sum_over(blocks, &ElementBlock::size); }

  int dimensions() const { return dimensions_with(blocks[Shape::hex].size()); }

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

// Formats an element near a position, for a message.
std::string describe(std::int64_t element, Point point, int dimensions);

// Messages use these words for the parts of a mesh, and Gmsh's for the entities that hold them.
struct MeshWords {
  const char* face;
  const char* boundary;
  const char* boundary_entity;
  const char* domain;
  const char* domain_entity;
};

constexpr MeshWords mesh_words(int dimensions) {
  return dimensions == 3 ? MeshWords{"face", "surface", "Surface", "volume", "Volume"}
                         : MeshWords{"edge", "curve", "Curve", "surface", "Surface"};
}

}  // namespace squall
