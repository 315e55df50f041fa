#include "io/gmsh_file.hpp"

#include "base/text.hpp"
#include "io/gmsh_scanner.hpp"

namespace squall {
namespace {

using Tag = GmshFile::Tag;

class Parser {
 public:
  Parser(std::string_view text, const std::string& file) : in_(text, file) {}

  GmshFile parse() && {
    read_format();
    for (std::string_view name = in_.word(); !name.empty(); name = in_.word()) {
      if (!name.starts_with('$')) {
        throw in_.error(fmt::format("expected a section such as $Nodes, not '{}'", excerpt(name)));
      }
      const std::string end = fmt::format("$End{}", name.substr(1));
      if (read_section(name)) {
        in_.expect(end);
      } else {
        in_.skip_past(end);
      }
    }
    return std::move(gmsh_);
  }

 private:
  void read_format() {
    std::string_view first = in_.word();
    for (; first == "$Comments"; first = in_.word()) in_.skip_past("$EndComments");
    if (first.starts_with('(')) {
      throw in_.error("this looks like a Fluent mesh; Squall reads Gmsh's .msh format");
    }
    if (first != "$MeshFormat") {
      throw in_.error("this is not a Gmsh mesh, which would begin with $MeshFormat");
    }
    const std::string_view version = in_.word();
    if (version != "2.2" && version != "4.1") {
      throw in_.error(
          fmt::format("Gmsh format {} is not supported; save the mesh with -format "
                      "msh41 or msh22",
                      excerpt(version)));
    }
    gmsh_.lines_name_curves = version_4_ = version == "4.1";
    if (in_.integer() != 0) {
      throw in_.error("binary Gmsh files are not supported; save the mesh with Mesh.Binary = 0");
    }
    in_.skip_past("$EndMeshFormat");
  }

  // False for a section that does not matter.
  bool read_section(std::string_view name) {
    if (name == "$PhysicalNames") {
      read_names();
    } else if (name == "$Entities") {
      read_entities();
    } else if (name == "$Nodes") {
      version_4_ ? read_node_blocks() : read_node_list();
    } else if (name == "$Elements") {
      version_4_ ? read_element_blocks() : read_element_list();
    } else if (name == "$PartitionedEntities" || name == "$ParametricNodes") {
      throw in_.error(
          fmt::format("{} is not supported; save the mesh unpartitioned, with "
                      "Mesh.SaveParametric = 0",
                      name));
    } else {
      return false;
    }
    return true;
  }

  void read_names() {
    for (std::size_t left = in_.count(); left > 0; --left) {
      const Tag dimension = in_.integer();
      const Tag group = in_.integer();
      const std::string_view name = in_.rest_of_line();
      if (name.size() < 2 || !name.starts_with('"') || !name.ends_with('"')) {
        throw in_.error("expected a name in double quotes");
      }
      if (dimension == 1) gmsh_.line_group_names[group] = trim(name.substr(1, name.size() - 2));
    }
  }

  std::vector<Tag> tag_list() {
    std::vector<Tag> tags;
    for (std::size_t left = in_.count(); left > 0; --left) tags.push_back(std::abs(in_.integer()));
    return tags;
  }

  void read_entities() {
    const std::array counts{in_.count(), in_.count(), in_.count(), in_.count()};
    for (int dimension = 0; dimension < std::ssize(counts); ++dimension) {
      for (std::size_t left = counts[dimension]; left > 0; --left) {
        const Tag entity = in_.integer();
        for (int bounds = dimension == 0 ? 3 : 6; bounds > 0; --bounds) in_.word();
        std::vector<Tag> groups = tag_list();
        if (dimension == 1) gmsh_.curve_groups[entity] = std::move(groups);
        if (dimension > 0) tag_list();
      }
    }
  }

  void read_position(GmshFile::Node& node) {
    node.x = in_.real();
    node.y = in_.real();
    node.z = in_.real();
  }

  void read_node_list() {
    for (std::size_t left = in_.count(); left > 0; --left) {
      read_position(gmsh_.nodes.emplace_back(GmshFile::Node{in_.integer(), 0, 0, 0}));
      in_.expect_line_end();
    }
  }

  // The number of blocks; the total and the range of tags that follow it are not needed.
  std::size_t block_count() {
    const std::size_t blocks = in_.count();
    in_.rest_of_line();
    return blocks;
  }

  void read_node_blocks() {
    for (std::size_t blocks = block_count(); blocks > 0; --blocks) {
      in_.integer();  // the entity's dimension
      in_.integer();  // and its tag
      const bool parametric = in_.integer() != 0;
      const std::size_t first = gmsh_.nodes.size();
      for (std::size_t left = in_.count(); left > 0; --left) {
        gmsh_.nodes.push_back({in_.integer(), 0, 0, 0});
      }
      for (std::size_t i = first; i < gmsh_.nodes.size(); ++i) {
        read_position(gmsh_.nodes[i]);
        if (parametric) in_.rest_of_line();
        in_.expect_line_end();
      }
    }
  }

  void read_element_list() {
    for (std::size_t left = in_.count(); left > 0; --left) {
      const Tag tag = in_.integer();
      const Tag type = in_.integer();
      const std::size_t labels = in_.count();
      const Tag group = labels > 0 ? std::abs(in_.integer()) : 0;
      for (std::size_t i = 1; i < labels; ++i) in_.integer();
      read_element(tag, type, group);
    }
  }

  void read_element_blocks() {
    for (std::size_t blocks = block_count(); blocks > 0; --blocks) {
      in_.integer();  // the entity's dimension
      const Tag entity = in_.integer();
      const Tag type = in_.integer();
      for (std::size_t left = in_.count(); left > 0; --left) {
        read_element(in_.integer(), type, entity);
      }
    }
  }

  void read_element(Tag tag, Tag type_number, Tag group_or_curve) {
    const std::optional<GmshType> type = gmsh_type(type_number);
    if (!type) {
      throw in_.error(fmt::format("element {}, of Gmsh type {}, {}", tag, type_number,
                                  gmsh_type_remedy(type_number)));
    }
    int unread = type->node_count();
    if (type->dimension == 1) {
      gmsh_.lines.push_back({tag, group_or_curve, {in_.integer(), in_.integer()}});
      unread -= 2;
    } else if (type->dimension == 2) {
      GmshFile::Cells& cells = gmsh_.cells[type->shape];
      if (!cells.tags.empty() && cells.order != type->order) {
        throw in_.error(
            fmt::format("element {} has order {}, but earlier ones of its shape have "
                        "order {}; give the mesh one order",
                        tag, type->order, cells.order));
      }
      cells.order = type->order;
      cells.tags.push_back(tag);
      for (; unread > 0; --unread) cells.nodes.push_back(in_.integer());
    }
    for (; unread > 0; --unread) in_.integer();
    in_.expect_line_end();
  }

  GmshScanner in_;
  GmshFile gmsh_;
  bool version_4_ = false;
};

}  // namespace

GmshFile parse_gmsh(std::string_view text, const std::string& file) {
  return Parser(text, file).parse();
}

}  // namespace squall
