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

  struct Line {
    Tag tag;
    Tag group_or_curve;
    std::array<Tag, 2> ends;
  };

  std::vector<Node> nodes;
  PerShape<Cells> cells;
  std::vector<Line> lines;
  std::map<Tag, std::string> line_group_names;

  // In version 4.1 a line names its curve, and curves have groups; in 2.2 it names its group.
  bool lines_name_curves = false;
  std::map<Tag, std::vector<Tag>> curve_groups;

  // Each curve that is a copy of another has a list of its nodes, each paired with its original.
  std::vector<std::vector<std::array<Tag, 2>>> copied_curves;
};

// Parses versions 2.2 and 4.1, ASCII or binary. `file` names the source in error messages.
GmshFile parse_gmsh(std::string_view text, const std::string& file);

}  // namespace squall
