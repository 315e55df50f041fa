// Gmsh's element types and its numbering of their nodes.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "element/shape.hpp"

namespace squall {

struct GmshType {
  int dimension;
  Shape shape;  // Points and lines have none.
  int order;
  bool has_interior = true;  // Otherwise only the edges have nodes.

  int node_count() const {
    if (dimension < 2) return 1 + dimension * order;
    if (has_interior) return point_count(shape, order);
    return corner_count(shape) + (order - 1) * static_cast<int>(edges_of(shape).size());
  }
};

// Returns nothing for a type that Squall cannot use.
std::optional<GmshType> gmsh_type(std::int64_t number);

// Squall cannot use the other solids, but counts them for its message.
struct OtherSolid {
  std::string_view noun;
  std::string_view plural;
  int node_count;
};

std::optional<OtherSolid> other_solid(std::int64_t number);

// Returns the lattice index of each node of a Gmsh element.
std::vector<int> gmsh_to_lattice(Shape shape, int order);

}  // namespace squall
