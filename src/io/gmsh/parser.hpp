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
    Tag group;  // Version 4.1 gives groups to entities instead.
    Tag entity;
    std::array<Tag, 4> corners;
  };

  // Version 4.1 says which nodes lie inside each point, curve and surface, and what bounds it.
  struct Entity {
    std::vector<Tag> nodes;
    std::vector<Tag> bounds;
  };

  // An entity of $Periodic. Each pair has the copy first, and then the original.
  struct Copy {
    std::array<Tag, 2> entities;
    std::vector<std::array<Tag, 2>> nodes;
  };

  // These are the curves, or the surfaces, from which the boundaries of a mesh may come.
  struct Sides {
    std::vector<Facet> facets;
    std::map<Tag, std::string> group_names;
    std::map<Tag, std::vector<Tag>> entity_groups;
    std::vector<Copy> copies;
  };

  int dimensions() const { return dimensions_with(std::ssize(cells[Shape::hex].tags)); }

  std::vector<Node> nodes;
  PerShape<Cells> cells;
  std::map<Tag, Sides> sides;                      // The key is their dimension.
  std::map<std::pair<Tag, Tag>, Entity> entities;  // The key is the dimension and the tag.

  bool entities_have_groups = false;
};

// Parses versions 2.2 and 4.1, ASCII or binary. `file` names the source in error messages.
GmshFile parse_gmsh(std::string_view text, const std::string& file);

}  // namespace squall
