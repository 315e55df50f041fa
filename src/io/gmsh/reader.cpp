#include "io/gmsh/reader.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "io/gmsh/parser.hpp"
#include "mesh/blending.hpp"
#include "os/text_file.hpp"

namespace squall {
namespace {

using Tag = GmshFile::Tag;

// This limit keeps the counts of nodes, elements and faces within an int.
constexpr std::size_t max_bytes = std::size_t{8} << 30;

class NodeTable {
 public:
  NodeTable(std::vector<GmshFile::Node> nodes, const std::string& file)
      : nodes_(std::move(nodes)), file_(file) {
    const auto by_tag = [](const auto& a, const auto& b) { return a.tag < b.tag; };
    if (!std::is_sorted(nodes_.begin(), nodes_.end(), by_tag)) {
      std::sort(nodes_.begin(), nodes_.end(), by_tag);
    }
    const auto twin = std::adjacent_find(
        nodes_.begin(), nodes_.end(), [](const auto& a, const auto& b) { return a.tag == b.tag; });
    if (twin != nodes_.end()) throw bad_input("{}: node {} is listed twice", file, twin->tag);
  }

  Index size() const { return std::ssize(nodes_); }

  std::optional<int> find(Tag node) const {
    if (node > 0 && node <= std::ssize(nodes_) && nodes_[node - 1].tag == node) {
      return static_cast<int>(node - 1);  // Gmsh usually numbers nodes consecutively from 1.
    }
    const auto found = std::partition_point(nodes_.begin(), nodes_.end(),
                                            [&](const auto& other) { return other.tag < node; });
    if (found == nodes_.end() || found->tag != node) return std::nullopt;
    return static_cast<int>(found - nodes_.begin());
  }

  int index(Tag node, Tag element) const {
    if (const std::optional<int> found = find(node)) return *found;
    throw bad_input("{}: element {} uses node {}, which is not in $Nodes", file_, element, node);
  }

  std::vector<Point> positions(int dimensions) const {
    std::vector<Point> points;
    points.reserve(nodes_.size());
    for (const GmshFile::Node& node : nodes_)
      points.emplace_back(node.x, node.y, dimensions == 3 ? node.z : 0);
    return points;
  }

  // Dropping z from an element that is tilted would change its shape.
  void require_level(std::span<const int> element_nodes, Tag element) const {
    const GmshFile::Node& first = nodes_[element_nodes.front()];
    double width = 0;
    double height = 0;
    for (const int index : element_nodes) {
      const GmshFile::Node& node = nodes_[index];
      width = std::max({width, std::abs(node.x - first.x), std::abs(node.y - first.y)});
      height = std::max(height, std::abs(node.z - first.z));
    }
    if (height > 1e-3 * width) {
      throw bad_input(
          "{}: element {}, at {}, is not parallel to the x-y plane, as a 2D mesh must be. For a 3D "
          "mesh, put the volumes in a Physical Volume, and mesh them with gmsh -3",
          file_, element, describe({first.x, first.y}, 2));
    }
  }

 private:
  std::vector<GmshFile::Node> nodes_;
  const std::string& file_;
};

// Interior nodes that the file leaves out are added to `positions`.
void fill_block(ElementBlock& block, const GmshFile::Cells& cells, const NodeTable& nodes,
                std::vector<Point>& positions) {
  if (cells.tags.empty()) return;
  block.order = cells.order;
  block.nodes.resize(cells.nodes.size());
  block.elements.reserve(cells.tags.size());
  const std::vector<int> lattice = gmsh_to_lattice(block.shape, block.order);
  const Matrix blend = blend_from_edges(block.shape, block.order);
  std::vector<int> given;
  for (const Tag tag : cells.tags) {
    const std::size_t first = block.elements.size() * lattice.size();
    given.clear();
    for (std::size_t k = 0; k < lattice.size(); ++k) {
      int& node = block.nodes[first + lattice[k]];
      if (cells.nodes[first + k] != GmshFile::no_node) {
        node = given.emplace_back(nodes.index(cells.nodes[first + k], tag));
        continue;
      }
      const Point origin = positions[given.front()];
      Point offset{0, 0};
      for (std::size_t j = 0; j < given.size(); ++j)
        offset = madd(blend(lattice[k], lattice[j]), positions[given[j]] - origin, offset);
      node = static_cast<int>(positions.size());
      positions.emplace_back(origin + offset);
    }
    if (dimensions_of(block.shape) == 2) nodes.require_level(given, tag);
    block.elements.push_back({.tag = tag});
  }
}

// Returns the nodes on an entity and on its bounds. `budget` limits the work in a damaged file.
std::vector<Tag> nodes_on(const GmshFile& gmsh, Tag dimension, Tag tag, Index& budget) {
  const auto entity = gmsh.entities.find({dimension, tag});
  if (entity == gmsh.entities.end() || budget < 0) return {};
  std::vector<Tag> nodes = entity->second.nodes;
  budget -= std::ssize(nodes) + std::ssize(entity->second.bounds);
  for (const Tag bound : entity->second.bounds)
    std::ranges::copy(nodes_on(gmsh, dimension - 1, bound, budget), std::back_inserter(nodes));
  return nodes;
}

// A Gmsh that was built without ANN, as Debian's is, pairs no nodes of transfinite surfaces. They
// are then found from the entities of version 4.1, or from the facets of 2.2.
std::vector<CopiedSide> copied_sides(const GmshFile& gmsh, const GmshFile::Sides& sides,
                                     const NodeTable& nodes) {
  std::map<Tag, std::vector<Tag>> corners_on;
  for (const GmshFile::Facet& facet : sides.facets) {
    if (gmsh.dimensions() == 3)
      std::ranges::copy(facet.corners, std::back_inserter(corners_on[facet.entity]));
  }
  Index budget = 100 * nodes.size();
  std::vector<CopiedSide> copies;
  for (const auto& [entities, pairs] : sides.copies) {
    CopiedSide& both = copies.emplace_back();
    for (int side = 0; side < 2; ++side) {
      const auto add = [&, &to = both[1 - side]](Tag tag) {
        // A node is not saved if no element uses it.
        if (const std::optional<int> node = nodes.find(tag)) to.insert(*node);
      };
      for (const std::array<Tag, 2>& pair : pairs) add(pair[side]);
      if (!pairs.empty()) continue;
      std::ranges::for_each(nodes_on(gmsh, gmsh.dimensions() - 1, entities[side], budget), add);
      std::ranges::for_each(std::exchange(corners_on[entities[side]], {}), add);
    }
  }
  return copies;
}

NamedFaces named_faces(const GmshFile& gmsh, const GmshFile::Sides& sides, const NodeTable& nodes,
                       const std::string& file) {
  const auto name_of = [&](Tag group) {
    const auto named = sides.group_names.find(group);
    if (named != sides.group_names.end()) return lower_case(named->second);
    return group == 0 ? std::string() : std::to_string(group);
  };
  std::map<Tag, std::string> entity_names;
  for (const auto& [entity, groups] : sides.entity_groups) {
    for (const Tag group : groups) {
      const std::string& name = entity_names.try_emplace(entity, name_of(group)).first->second;
      if (name == name_of(group)) continue;
      throw bad_input("{}: {} {} is in both '{}' and '{}'; keep it in one", file,
                      mesh_words(gmsh.dimensions()).boundary, entity, excerpt(name),
                      excerpt(name_of(group)));
    }
  }

  NamedFaces faces;
  for (const auto& [tag, group, entity, corners] : sides.facets) {
    const std::string name = gmsh.entities_have_groups ? entity_names[entity] : name_of(group);
    if (name.empty()) continue;
    FaceNodes& face = faces[name].emplace_back();
    for (int k = 0; k < 2 * (gmsh.dimensions() - 1); ++k)
      face.nodes[k] = nodes.index(corners[k], tag);
  }
  return faces;
}

// With -save_all, version 2.2 keeps the groups' names but puts no element in them. That loses
// nothing only if $Periodic joins every side.
void require_groups(const GmshFile& gmsh, const GmshFile::Sides& sides, const MeshSides& found,
                    const MeshOptions& options, const std::string& file) {
  if (gmsh.entities_have_groups || sides.facets.empty() || !found.named.empty()) return;
  for (const auto& [group, name] : sides.group_names) {
    if (!found.copies.empty() && !options.conditions.contains(lower_case(name))) continue;
    throw bad_input(
        "{}: no {} is in the group '{}', or in any other, as happens when Gmsh saves format 2.2 "
        "with -save_all (Mesh.SaveAll); save it without, or with -format msh41",
        file, gmsh.dimensions() == 3 ? "quadrilateral" : "line", excerpt(name));
  }
}

}  // namespace

Mesh mesh_from_gmsh(std::string_view text, const std::string& file, const MeshOptions& options) {
  GmshFile gmsh = parse_gmsh(text, file);
  const NodeTable nodes(std::move(gmsh.nodes), file);

  Mesh mesh;
  mesh.file = file;
  const int dimensions = gmsh.dimensions();
  const GmshFile::Sides sides = std::move(std::exchange(gmsh.sides, {})[dimensions - 1]);
  mesh.nodes = nodes.positions(dimensions);
  for (const Shape shape : all_shapes) {
    if (dimensions_of(shape) == dimensions)
      fill_block(mesh.blocks[shape], gmsh.cells[shape], nodes, mesh.nodes);
  }
  if (mesh.element_count() == 0) {
    throw bad_input(
        "{}: there are no triangles or quadrilaterals, and no hexahedra; put the domain in a "
        "Physical Surface or Volume, and mesh it with gmsh -2 or -3",
        file);
  }
  const MeshSides found{named_faces(gmsh, sides, nodes, file), copied_sides(gmsh, sides, nodes)};
  require_groups(gmsh, sides, found, options, file);
  if (const int turned = assemble_mesh(mesh, found, options); turned > 0) {
    log::info(fmt::format("note: {}: turned over {} {} elements", file, with_commas(turned),
                          dimensions == 3 ? "left-handed" : "clockwise"));
  }
  return mesh;
}

Mesh read_gmsh(const std::filesystem::path& path, const MeshOptions& options) {
  return mesh_from_gmsh(read_filled_file(path, max_bytes), input_name(path), options);
}

}  // namespace squall
