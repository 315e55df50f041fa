// The contents of a Gmsh file, in Gmsh's own terms.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "io/gmsh/elements.hpp"

namespace squall {

struct GmshFile {
  using Tag = std::int64_t;

  struct Node {
    Tag tag;
    double x, y, z;
  };

  // This tag stands for an interior node that the element does not have.
  static constexpr Tag no_node = INT64_MIN;

  struct Cells {
    int order = 0;
    std::vector<Tag> tags;
    std::vector<Tag> nodes;  // [cell][node in Gmsh's order]
  };

  // A facet is a line or a quadrilateral, and so may lie on a boundary.
  struct Facet {
    Tag tag;
    Tag group_or_entity;
    std::array<Tag, 4> corners;
  };

  // These are the curves, or the surfaces, from which the boundaries of a mesh may come.
  struct Sides {
    std::vector<Facet> facets;
    std::map<Tag, std::string> group_names;
    std::map<Tag, std::vector<Tag>> entity_groups;

    // Each entity that is a copy of another has a list of its nodes, each paired with its original.
    std::vector<std::vector<std::array<Tag, 2>>> copies;
  };

  int dimensions() const { return dimensions_with(std::ssize(cells[Shape::hex].tags)); }

  std::vector<Node> nodes;
  PerShape<Cells> cells;
  std::map<Tag, Sides> sides;  // The key is their dimension.

  // In version 4.1 a facet names its entity, and entities have groups; in 2.2 it names its group.
  bool facets_name_entities = false;
};

// Parses versions 2.2 and 4.1, ASCII or binary. `file` names the source in error messages.
GmshFile parse_gmsh(std::string_view text, const std::string& file);

}  // namespace squall
