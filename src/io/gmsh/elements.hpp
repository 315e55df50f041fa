// Gmsh's element types and its numbering of their nodes.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "element/shape.hpp"

namespace squall {

struct GmshType {
  int dimension;  // 0, 1 or 2
  Shape shape;    // The shape matters only in two dimensions.
  int order;
  bool has_interior = true;

  int node_count() const {
    if (dimension < 2) return 1 + dimension * order;
    return has_interior ? point_count(shape, order) : face_count(shape) * order;
  }
};

// Returns nothing for a type that Squall cannot use.
std::optional<GmshType> gmsh_type(std::int64_t number);

// Says why Squall cannot use a type, and what to do about it.
const char* gmsh_type_remedy(std::int64_t number);

// Returns the lattice index of each node of a Gmsh element.
std::vector<int> gmsh_to_lattice(Shape shape, int order);

}  // namespace squall
