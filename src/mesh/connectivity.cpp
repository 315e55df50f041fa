#include "mesh/connectivity.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <optional>
#include <tuple>

#include "base/errors.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "mesh/periodic.hpp"

namespace squall {
namespace {

struct Face {
  int from;  // The end nodes are in anticlockwise order round the element.
  int to;
  int element;
  Shape shape;
  std::uint8_t number;

  std::pair<int, int> ends() const { return std::minmax(from, to); }
};

// Parses "periodic_<id>_l" or "_r" into the id and whether it is left. "-" or " " may replace "_".
std::optional<std::pair<std::string, bool>> periodic_side(std::string name) {
  std::replace_if(
      name.begin(), name.end(), [](char c) { return c == '-' || c == ' '; }, '_');
  const std::string prefix = "periodic_";
  if (!name.starts_with(prefix) || name.size() < prefix.size() + 3) return std::nullopt;
  if (!name.ends_with("_l") && !name.ends_with("_r")) return std::nullopt;
  return std::pair(name.substr(prefix.size(), name.size() - prefix.size() - 2), name.back() == 'l');
}

// Chooses the left side as PyFR does on one rank, where it lists curved elements first.
bool is_left_of(const Mesh& mesh, const ElementFace& a, const ElementFace& b) {
  const auto key = [&](const ElementFace& side) {
    return std::tuple(side.shape, side.face, !mesh.blocks[side.shape].elements[side.element].curved,
                      side.element);
  };
  return key(a) < key(b);
}

class Linker {
 public:
  explicit Linker(Mesh& mesh) : mesh_(mesh) {
    for (const ElementBlock& block : mesh.blocks.values) {
      for (int element = 0; element < block.size(); ++element) {
        for (int face = 0; face < face_count(block.shape); ++face) {
          faces_.push_back({block.corner(element, face), block.corner(element, face + 1), element,
                            block.shape, static_cast<std::uint8_t>(face)});
        }
      }
    }
    std::stable_sort(faces_.begin(), faces_.end(),
                     [](const Face& a, const Face& b) { return a.ends() < b.ends(); });
    groups_.resize(faces_.size());
  }

  void link_interior() {
    for (std::size_t i = 0; i < faces_.size(); ++i) {
      const Face& face = faces_[i];
      if (length(mesh_.nodes[face.to] - mesh_.nodes[face.from]) == 0) {
        throw error(face, "has no length; remove the element, or make it a triangle");
      }
      if (i == 0 || faces_[i - 1].ends() != face.ends()) continue;
      const Face& other = faces_[i - 1];
      if (link(other).element != FaceLink::none || other.from == face.from) {
        throw error(face, fmt::format("is also an edge of element {}, which overlaps it; remove "
                                      "duplicate or folded elements",
                                      element(other).tag));
      }
      join(other, face, false);
    }
  }

  void link_groups(const MeshEdges& edges, const MeshOptions& options) {
    std::map<std::string, Sides> periodic;
    std::map<std::string, std::vector<Face>> boundaries;
    for (const auto& [name, lines] : edges.named) {
      const std::vector<Face> faces = claim(name, lines);
      const auto side = periodic_side(name);
      std::vector<Face>& all =
          side ? periodic[side->first][side->second ? 0 : 1] : boundaries[name];
      all.insert(all.end(), faces.begin(), faces.end());
    }
    join_copies(edges, options);
    for (auto& [name, faces] : boundaries) add_boundary(name, std::move(faces));
    for (const auto& [id, sides] : periodic) join_sides(sides, "periodic_" + excerpt(id));
  }

  void require_closed() {
    for (const Face& face : faces_) {
      if (link(face).element == FaceLink::none && !link(face).on_boundary()) {
        throw error(face,
                    "has no neighbour and is on no boundary; put its curve in a Physical "
                    "Curve, or merge duplicate nodes (Coherence Mesh)");
      }
    }
  }

 private:
  using Sides = std::array<std::vector<Face>, 2>;

  Element& element(const Face& face) { return mesh_.blocks[face.shape].elements[face.element]; }
  FaceLink& link(const Face& face) { return element(face).links[face.number]; }

  void join(const Face& a, const Face& b, bool periodic) {
    const bool a_is_left =
        is_left_of(mesh_, {a.shape, a.element, a.number}, {b.shape, b.element, b.number});
    link(a) = {b.element, FaceLink::none, b.shape, b.number, periodic, a_is_left};
    link(b) = {a.element, FaceLink::none, a.shape, a.number, periodic, !a_is_left};
  }

  void join_sides(const Sides& sides, const std::string& name) {
    const std::vector<int> partners = pair_periodic(segments(sides[0]), segments(sides[1]),
                                                    fmt::format("{}: {}", mesh_.file, name));
    for (std::size_t i = 0; i < partners.size(); ++i)
      join(sides[0][i], sides[1][partners[i]], true);
  }

  void join_copies(const MeshEdges& edges, const MeshOptions& options) {
    std::size_t joined = 0;
    for (const CopiedCurve& curve : edges.copies) {
      Sides sides;
      bool is_taken = false;
      const std::string* named = nullptr;
      for (int side = 0; side < 2; ++side) {
        for (const std::size_t i : open_faces_between(curve[side])) {
          sides[side].push_back(faces_[i]);
          const std::string* group = groups_[i];
          if (group != nullptr && !group->starts_with("periodic")) named = group;
          is_taken |=
              group != nullptr && (options.every_group_has_condition ||
                                   options.conditions.contains(*group) || periodic_side(*group));
        }
      }
      if (is_taken || sides[0].empty() || sides[1].empty()) continue;
      if (options.checks_periodic_names && named != nullptr)
        require_no_stray_condition(*named, edges, options);
      join_sides(sides, "a pair of curves in $Periodic with no boundary condition");
      joined += sides[0].size();
    }
    if (joined == 0) return;
    log::info(fmt::format("note: {}: joined {} pairs of faces as periodic, as $Periodic says",
                          mesh_.file, with_commas(static_cast<Index>(joined))));
  }

  void require_no_stray_condition(const std::string& group, const MeshEdges& edges,
                                  const MeshOptions& options) const {
    for (const std::string& condition : options.conditions) {
      if (edges.named.contains(condition)) continue;
      throw bad_input(
          "{0}: '{1}' has no condition, so $Periodic would join it to its copy, while "
          "[soln-bcs-{2}] matches no group. Rename that section [soln-bcs-{1}] if it is meant "
          "for it, or remove it if the side is periodic",
          mesh_.file, excerpt(group), excerpt(condition));
    }
  }

  // Returns the indices in `faces_` of the faces with no neighbour and both ends among the nodes.
  std::vector<std::size_t> open_faces_between(const std::set<int>& nodes) {
    std::vector<std::size_t> found;
    for (const int node : nodes) {
      auto face = std::partition_point(faces_.begin(), faces_.end(),
                                       [&](const Face& f) { return f.ends().first < node; });
      for (; face != faces_.end() && face->ends().first == node; ++face) {
        if (link(*face).element == FaceLink::none && nodes.contains(face->ends().second))
          found.push_back(face - faces_.begin());
      }
    }
    return found;
  }

  void add_boundary(const std::string& name, std::vector<Face> faces) {
    std::erase_if(faces, [&](const Face& face) { return link(face).periodic; });
    if (faces.empty()) return;
    if (name.starts_with("periodic")) {
      throw bad_input(
          "{}: the group '{}' names no side; call the two sides periodic_0_l and periodic_0_r",
          mesh_.file, excerpt(name));
    }
    for (const Face& face : faces) link(face).boundary = static_cast<int>(mesh_.boundaries.size());
    mesh_.boundaries.push_back(name);
  }

  // Returns the faces that a group's lines cover, and records that they belong to the group.
  std::vector<Face> claim(const std::string& name, const std::vector<std::array<int, 2>>& lines) {
    std::vector<Face> claimed;
    for (const auto& [from, to] : lines) {
      const std::pair<int, int> ends = std::minmax(from, to);
      const auto face = std::partition_point(faces_.begin(), faces_.end(),
                                             [&](const Face& f) { return f.ends() < ends; });
      if (face == faces_.end() || face->ends() != ends) {
        throw bad_input(
            "{}: the line from {} to {} in '{}' is no element's edge; is every surface "
            "in a Physical Surface?",
            mesh_.file, describe(mesh_.nodes[from]), describe(mesh_.nodes[to]), excerpt(name));
      }
      const std::string*& group = groups_[face - faces_.begin()];
      if (group == &name) continue;
      if (group != nullptr) {
        throw error(*face, fmt::format("is in both '{}' and '{}'; keep it in one", excerpt(*group),
                                       excerpt(name)));
      }
      if (link(*face).element != FaceLink::none) {
        throw error(
            *face,
            fmt::format("is in '{}' but lies inside the mesh. For a wall with no thickness, split "
                        "the mesh along it with Gmsh's Crack plugin; for a body, leave its inside "
                        "out of the Physical Surface; otherwise take the curve out of that group",
                        excerpt(name)));
      }
      group = &name;
      claimed.push_back(*face);
    }
    return claimed;
  }

  std::vector<Segment> segments(const std::vector<Face>& faces) {
    std::vector<Segment> result;
    result.reserve(faces.size());
    for (const Face& face : faces) {
      result.push_back({mesh_.nodes[face.from], mesh_.nodes[face.to], element(face).tag});
    }
    return result;
  }

  Error error(const Face& face, std::string_view problem) {
    return bad_input("{}: element {}: the edge from {} to {} {}", mesh_.file, element(face).tag,
                     describe(mesh_.nodes[face.from]), describe(mesh_.nodes[face.to]), problem);
  }

  Mesh& mesh_;
  std::vector<Face> faces_;  // The faces are sorted by their end nodes.
  std::vector<const std::string*> groups_;
};

}  // namespace

void link_faces(Mesh& mesh, const MeshEdges& edges, const MeshOptions& options) {
  Linker linker(mesh);
  linker.link_interior();
  linker.link_groups(edges, options);
  linker.require_closed();
}

void complete_links(Mesh& mesh) {
  for (ElementBlock& block : mesh.blocks.values) {
    for (int element = 0; element < block.size(); ++element) {
      for (int face = 0; face < face_count(block.shape); ++face) {
        FaceLink& link = block.elements[element].links[face];
        if (link.element == FaceLink::none) continue;
        const ElementBlock& other = mesh.blocks[link.shape];
        const FaceLink& back = other.elements[link.element].links[link.face];
        const std::array own{block.corner(element, face), block.corner(element, face + 1)};
        const std::array met{other.corner(link.element, link.face + 1),
                             other.corner(link.element, link.face)};
        const Point edge = mesh.nodes[own[1]] - mesh.nodes[own[0]];
        const double mismatch = length(mesh.nodes[met[1]] - mesh.nodes[met[0]] - edge);
        if (back.element != element || back.shape != block.shape || back.face != face ||
            !(mismatch < 2 * periodic_tolerance * length(edge))) {
          throw bad_input(
              "{}: element {}: the edge from {} to {} does not meet its neighbour's. Periodic "
              "sides "
              "must be translates with matching nodes, and elements anticlockwise; give Squall the "
              ".msh file to learn more",
              mesh.file, block.elements[element].tag, describe(mesh.nodes[own[0]]),
              describe(mesh.nodes[own[1]]));
        }
        link.periodic = own != met;
        link.is_left =
            is_left_of(mesh, {block.shape, element, face}, {link.shape, link.element, link.face});
      }
    }
  }
}

}  // namespace squall
