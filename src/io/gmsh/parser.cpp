#include "io/gmsh/parser.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "io/gmsh/scanner.hpp"
#include "os/file_signatures.hpp"

namespace squall {
namespace {

using Tag = GmshFile::Tag;

class Parser {
 public:
  Parser(std::string_view text, const std::string& file)
      : text_(text), file_(file), in_(text, file) {}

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
    refuse_other_solids();
    return std::move(gmsh_);
  }

 private:
  static bool is_of_sides(Tag dimension) { return dimension == 1 || dimension == 2; }

  void read_format() {
    std::string_view first = in_.word();
    for (; first == "$Comments"; first = in_.word()) in_.skip_past("$EndComments");
    if (first != "$MeshFormat") throw in_.error(describe_other_text(text_));
    const std::string_view version = in_.word();
    if (version != "2.2" && version != "4.1") {
      throw in_.error(
          fmt::format("Gmsh format {} is not supported; save the mesh with -format "
                      "msh41 or msh22",
                      excerpt(version)));
    }
    gmsh_.entities_have_groups = version_4_ = version == "4.1";
    const bool is_binary = in_.integer() != 0;
    const Tag size_bytes = in_.integer();
    if (is_binary && size_bytes != 8 && !(version_4_ && size_bytes == 4)) {
      throw in_.error(
          fmt::format("a data size of {} is not supported; save the mesh again", size_bytes));
    }
    if (is_binary) in_.make_binary(static_cast<int>(size_bytes));
    in_.skip_past("$EndMeshFormat");
  }

  // Returns false, and reads nothing, for a section that does not matter.
  bool read_section(std::string_view name) {
    if (name == "$PhysicalNames") {
      read_names();
    } else if (name == "$Entities" || name == "$PartitionedEntities") {
      read_entities(name != "$Entities");
    } else if (name == "$Nodes" || name == "$ParametricNodes") {
      version_4_ ? read_node_blocks() : read_node_list(name != "$Nodes");
    } else if (name == "$Elements") {
      version_4_ ? read_element_blocks() : read_element_list();
    } else if (name == "$Periodic") {
      read_periodic();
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
      if (is_of_sides(dimension))
        gmsh_.sides[dimension].group_names[group] = trim(name.substr(1, name.size() - 2));
    }
  }

  std::vector<Tag> tag_list() {
    std::vector<Tag> tags;
    for (std::size_t left = in_.count(); left > 0; --left) tags.push_back(std::abs(in_.integer()));
    return tags;
  }

  // An entity of a partitioned mesh has a parent. Those along the cuts have a parent of a higher
  // dimension, and carry its groups.
  void read_entities(bool partitioned) {
    in_.begin_data();
    if (partitioned) {
      in_.size();  // Skip the number of partitions.
      for (std::size_t left = 2 * in_.count(); left > 0; --left) in_.integer();  // Skip the ghosts.
    }
    const std::array counts{in_.count(), in_.count(), in_.count(), in_.count()};
    for (int dimension = 0; dimension < std::ssize(counts); ++dimension) {
      for (std::size_t left = counts[dimension]; left > 0; --left) {
        const Tag entity = in_.integer();
        const Tag parent_dimension = partitioned ? in_.integer() : dimension;
        if (partitioned) {
          in_.integer();  // Skip the parent.
          tag_list();     // Skip the partitions.
        }
        in_.skip_reals(dimension == 0 ? 3 : 6);
        std::vector<Tag> groups = tag_list();
        if (is_of_sides(dimension) && parent_dimension == dimension)
          gmsh_.sides[dimension].entity_groups[entity] = std::move(groups);
        if (dimension > 0) gmsh_.entities[{dimension, entity}].bounds = tag_list();
      }
    }
  }

  // In version 2.2 this section is always text, and a link need not give its transformation.
  void read_periodic() {
    if (version_4_) in_.begin_data();
    for (std::size_t links = in_.count(); links > 0; --links) {
      const Tag dimension = in_.integer();
      GmshFile::Copy copy{{in_.integer(), in_.integer()}, {}};
      if (version_4_) {
        in_.skip_reals(in_.count());
      } else if (GmshScanner ahead = in_; ahead.word() == "Affine") {
        in_.word();
        in_.rest_of_line();
      }
      for (std::size_t left = in_.count(); left > 0; --left)
        copy.nodes.push_back({in_.size(), in_.size()});
      if (is_of_sides(dimension)) gmsh_.sides[dimension].copies.push_back(std::move(copy));
    }
  }

  void read_position(GmshFile::Node& node) {
    node.x = in_.real();
    node.y = in_.real();
    node.z = in_.real();
  }

  // Reads the number of items in a section of version 2.2, which is text even in a binary file.
  std::size_t list_length() {
    const std::size_t length = in_.count();
    in_.begin_data();
    return length;
  }

  void read_node_list(bool parametric) {
    for (std::size_t left = list_length(); left > 0; --left) {
      read_position(gmsh_.nodes.emplace_back(GmshFile::Node{in_.integer(), 0, 0, 0}));
      if (parametric) {
        const Tag dimension = in_.integer();
        in_.integer();  // Skip the entity.
        in_.skip_reals(dimension == 1 || dimension == 2 ? dimension : 0);
      }
      in_.expect_line_end();
    }
  }

  // Reads the number of blocks, and skips the total and the range of tags that follow it.
  std::size_t block_count() {
    in_.begin_data();
    const std::size_t blocks = in_.count();
    for (int i = 0; i < 3; ++i) in_.size();
    return blocks;
  }

  void read_node_blocks() {
    for (std::size_t blocks = block_count(); blocks > 0; --blocks) {
      const Tag dimension = std::clamp<Tag>(in_.integer(), 0, 3);
      std::vector<Tag>& inside = gmsh_.entities[{dimension, in_.integer()}].nodes;
      const bool parametric = in_.integer() != 0;
      const std::size_t first = gmsh_.nodes.size();
      for (std::size_t left = in_.count(); left > 0; --left)
        gmsh_.nodes.push_back({in_.size(), 0, 0, 0});
      for (std::size_t i = first; i < gmsh_.nodes.size(); ++i) {
        if (dimension < 3) inside.push_back(gmsh_.nodes[i].tag);
        read_position(gmsh_.nodes[i]);
        if (parametric) in_.is_binary() ? in_.skip_reals(dimension) : void(in_.rest_of_line());
        in_.expect_line_end();
      }
    }
  }

  // In a binary file, one header gives the type and the number of labels for a run of elements.
  void read_element_list() {
    Tag type = 0;
    std::size_t labels = 0;
    std::size_t left_in_run = 0;
    for (std::size_t left = list_length(); left > 0; --left, --left_in_run) {
      while (in_.is_binary() && left_in_run == 0) {
        type = in_.integer();
        left_in_run = in_.require_room(in_.integer());
        labels = in_.require_room(in_.integer());
      }
      const Tag tag = in_.integer();
      if (!in_.is_binary()) {
        type = in_.integer();
        labels = in_.count();
      }
      const Tag group = labels > 0 ? std::abs(in_.integer()) : 0;
      const Tag entity = labels > 1 ? in_.integer() : 0;
      for (std::size_t i = 2; i < labels; ++i) in_.integer();
      read_element(tag, type, group, entity);
    }
  }

  void read_element_blocks() {
    for (std::size_t blocks = block_count(); blocks > 0; --blocks) {
      in_.integer();  // Skip the entity's dimension.
      const Tag entity = in_.integer();
      const Tag type = in_.integer();
      for (std::size_t left = in_.count(); left > 0; --left) {
        read_element(in_.size(), type, 0, entity);
      }
    }
  }

  void read_element(Tag tag, Tag type_number, Tag group, Tag entity) {
    const std::optional<GmshType> type = gmsh_type(type_number);
    const std::optional<OtherSolid> solid = type ? std::nullopt : other_solid(type_number);
    if (!type && !solid) {
      throw in_.error(fmt::format(
          "element {}, of Gmsh type {}, is not supported; use triangles and quadrilaterals, or "
          "hexahedra, of order 1 to 5",
          tag, type_number));
    }
    nodes_.resize(type ? type->node_count() : solid->node_count);
    for (Tag& node : nodes_) node = version_4_ ? in_.size() : in_.integer();
    in_.expect_line_end();
    if (!type) {
      ++other_solids_[{solid->noun, solid->plural}];
      return;
    }
    if (type->dimension == 1 || (type->dimension == 2 && type->shape == Shape::quad)) {
      GmshFile::Facet& facet =
          gmsh_.sides[type->dimension].facets.emplace_back(GmshFile::Facet{tag, group, entity, {}});
      std::copy_n(nodes_.begin(), 2 * type->dimension, facet.corners.begin());
    }
    if (type->dimension >= 2) add_cell(tag, *type, group);
  }

  void refuse_other_solids() const {
    if (other_solids_.empty()) return;
    std::vector<std::string> counts;
    counts.reserve(other_solids_.size());
    for (const auto& [words, count] : other_solids_)
      counts.push_back(counted(count, words.first, words.second));
    throw bad_input(
        "{}: the mesh has {}, and in 3D Squall takes only hexahedra. Gmsh splits other solids into "
        "those with Mesh.SubdivisionAlgorithm = 2",
        file_, listed(counts));
  }

  void add_cell(Tag tag, const GmshType& type, Tag group) {
    GmshFile::Cells& cells = gmsh_.cells[type.shape];
    if (!cells.tags.empty() && cells.order != type.order) {
      throw in_.error(
          fmt::format("element {} has order {}, but earlier ones of its shape have order {}; give "
                      "the mesh one order",
                      tag, type.order, cells.order));
    }
    nodes_.resize(point_count(type.shape, type.order), GmshFile::no_node);

    // Version 2.2 lists a cell again for each further group that it is in.
    const bool is_new_group = std::exchange(last_group_, group) != group;
    if (is_new_group && !cells.tags.empty() &&
        std::equal(nodes_.rbegin(), nodes_.rend(), cells.nodes.rbegin()))
      return;
    cells.order = type.order;
    cells.tags.push_back(tag);
    cells.nodes.insert(cells.nodes.end(), nodes_.begin(), nodes_.end());
  }

  std::string_view text_;
  const std::string& file_;
  GmshScanner in_;
  std::map<std::pair<std::string_view, std::string_view>, Index> other_solids_;
  GmshFile gmsh_;
  bool version_4_ = false;
  std::vector<Tag> nodes_;  // These are the nodes of the element being read.
  Tag last_group_ = 0;      // This is the group of the previous cell.
};

}  // namespace

GmshFile parse_gmsh(std::string_view text, const std::string& file) {
  return Parser(text, file).parse();
}

}  // namespace squall
