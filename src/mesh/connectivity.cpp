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
  FaceNodes corners;  // These are sorted.
  ElementFace side;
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

FaceLink link_between(const Mesh& mesh, const ElementFace& own, const ElementFace& other,
                      int rotation, bool is_periodic) {
  return {.element = other.element,
          .shape = other.shape,
          .face = static_cast<std::uint8_t>(other.face),
          .orientation = orientation_of(own.shape, own.face, other.shape, other.face, rotation),
          .periodic = is_periodic,
          .is_left = is_left_of(mesh, own, other)};
}

Error face_error(const Mesh& mesh, const ElementFace& side, std::string_view problem) {
  return bad_input(
      "{}: element {}: the {} {} {}", mesh.file, mesh.blocks[side.shape].elements[side.element].tag,
      mesh_words(mesh.dimensions()).face, Ring(mesh, ring_nodes(mesh, side)).describe(), problem);
}

class Linker {
 public:
  explicit Linker(Mesh& mesh) : mesh_(mesh), words_(mesh_words(mesh.dimensions())) {
    for (const ElementBlock& block : mesh.blocks.values) {
      for (int element = 0; element < block.size(); ++element) {
        for (int face = 0; face < face_count(block.shape); ++face) {
          const ElementFace side{block.shape, element, face};
          faces_.push_back({ring_nodes(mesh, side).sorted(), side});
        }
      }
    }
    std::ranges::stable_sort(faces_, {}, &Face::corners);
    groups_.resize(faces_.size());
  }

  void link_interior() {
    const bool is_plane = mesh_.dimensions() == 2;
    for (std::size_t i = 0; i < faces_.size(); ++i) {
      const ElementFace& side = faces_[i].side;
      const FaceNodes ring = ring_nodes(mesh_, side);
      if (Ring(mesh_, ring).shortest_edge() == 0) {
        throw face_error(mesh_, side,
                         is_plane ? "has no length; remove the element, or make it a triangle"
                                  : "has an edge of no length; use hexahedra with eight corners");
      }
      if (i == 0 || faces_[i - 1].corners != faces_[i].corners) continue;
      const ElementFace& other = faces_[i - 1].side;
      const std::optional<int> rotation = meeting_rotation(ring, ring_nodes(mesh_, other));
      if (link(other).element != FaceLink::none || !rotation) {
        throw face_error(mesh_, side,
                         fmt::format("is also {} of element {}, which overlaps it; remove "
                                     "duplicate or folded elements",
                                     is_plane ? "an edge" : "a face", element(other).tag));
      }
      join(other, side, *rotation, false);
    }
  }

  void link_groups(const MeshSides& given, const MeshOptions& options) {
    std::map<std::string, Sides> periodic;
    std::map<std::string, std::vector<ElementFace>> boundaries;
    for (const auto& [name, members] : given.named) {
      const std::vector<ElementFace> faces = claim(name, members);
      const auto side = periodic_side(name);
      std::vector<ElementFace>& all =
          side ? periodic[side->first][side->second ? 0 : 1] : boundaries[name];
      all.insert(all.end(), faces.begin(), faces.end());
    }
    join_copies(given, options);
    for (auto& [name, faces] : boundaries) add_boundary(name, std::move(faces));
    for (const auto& [id, sides] : periodic) join_sides(sides, "periodic_" + excerpt(id));
  }

  void require_closed() {
    for (const auto& [corners, side] : faces_) {
      if (link(side).element != FaceLink::none || link(side).on_boundary()) continue;
      throw face_error(mesh_, side,
                       fmt::format("has no neighbour and is on no boundary; put its {} in a "
                                   "Physical {}, or merge duplicate nodes (Coherence Mesh)",
                                   words_.boundary, words_.boundary_entity));
    }
  }

 private:
  using Sides = std::array<std::vector<ElementFace>, 2>;

  Element& element(const ElementFace& side) {
    return mesh_.blocks[side.shape].elements[side.element];
  }
  FaceLink& link(const ElementFace& side) { return element(side).links[side.face]; }

  void join(const ElementFace& a, const ElementFace& b, int rotation, bool is_periodic) {
    link(a) = link_between(mesh_, a, b, rotation, is_periodic);
    link(b) = link_between(mesh_, b, a, rotation, is_periodic);
  }

  void join_sides(const Sides& sides, const std::string& name) {
    const std::vector<PeriodicPartner> partners =
        pair_periodic(mesh_, sides[0], sides[1], fmt::format("{}: {}", mesh_.file, name));
    for (std::size_t i = 0; i < partners.size(); ++i)
      join(sides[0][i], sides[1][partners[i].index], partners[i].rotation, true);
  }

  void join_copies(const MeshSides& given, const MeshOptions& options) {
    std::size_t joined = 0;
    for (const CopiedSide& copy : given.copies) {
      Sides sides;
      bool is_taken = false;
      const std::string* named = nullptr;
      for (int side = 0; side < 2; ++side) {
        for (const std::size_t i : open_faces_between(copy[side])) {
          sides[side].push_back(faces_[i].side);
          const std::string* group = groups_[i];
          if (group != nullptr && !group->starts_with("periodic")) named = group;
          is_taken |=
              group != nullptr && (options.every_group_has_condition ||
                                   options.conditions.contains(*group) || periodic_side(*group));
        }
      }
      if (is_taken || sides[0].empty() || sides[1].empty()) continue;
      if (options.checks_periodic_names && named != nullptr)
        require_no_stray_condition(*named, given, options);
      join_sides(sides, fmt::format("a pair of {}s in $Periodic with no boundary condition",
                                    words_.boundary));
      joined += sides[0].size();
    }
    if (joined == 0) return;
    log::info(fmt::format("note: {}: joined {} pairs of faces as periodic, as $Periodic says",
                          mesh_.file, with_commas(static_cast<Index>(joined))));
  }

  void require_no_stray_condition(const std::string& group, const MeshSides& given,
                                  const MeshOptions& options) const {
    for (const std::string& condition : options.conditions) {
      if (given.named.contains(condition)) continue;
      throw bad_input(
          "{0}: '{1}' has no condition, so $Periodic would join it to its copy, while "
          "[soln-bcs-{2}] matches no group. Rename that section [soln-bcs-{1}] if it is meant "
          "for it, or remove it if the side is periodic",
          mesh_.file, excerpt(group), excerpt(condition));
    }
  }

  // Returns the indices in `faces_` of the faces with no neighbour and every corner among the
  // nodes.
  std::vector<std::size_t> open_faces_between(const std::set<int>& nodes) {
    const auto is_among = [&](int node) { return node == FaceNodes::none || nodes.contains(node); };
    const auto first_corner = [](const Face& face) { return face.corners.nodes[0]; };
    std::vector<std::size_t> found;
    for (const int node : nodes) {
      auto face = std::ranges::lower_bound(faces_, node, {}, first_corner);
      for (; face != faces_.end() && first_corner(*face) == node; ++face) {
        if (link(face->side).element == FaceLink::none &&
            std::ranges::all_of(face->corners.nodes, is_among))
          found.push_back(face - faces_.begin());
      }
    }
    return found;
  }

  void add_boundary(const std::string& name, std::vector<ElementFace> faces) {
    std::erase_if(faces, [&](const ElementFace& face) -> bool { return link(face).periodic; });
    if (faces.empty()) return;
    if (name.starts_with("periodic")) {
      throw bad_input(
          "{}: the group '{}' names no side; call the two sides periodic_0_l and periodic_0_r",
          mesh_.file, excerpt(name));
    }
    for (const ElementFace& face : faces)
      link(face).boundary = static_cast<int>(mesh_.boundaries.size());
    mesh_.boundaries.push_back(name);
  }

  // Returns the faces that a group's members cover, and records that they belong to the group.
  std::vector<ElementFace> claim(const std::string& name, const std::vector<FaceNodes>& members) {
    std::vector<ElementFace> claimed;
    for (const FaceNodes& member : members) {
      const auto face = std::ranges::lower_bound(faces_, member.sorted(), {}, &Face::corners);
      if (face == faces_.end() || face->corners != member.sorted()) {
        throw bad_input("{}: the {} {} in '{}' is no element's {}; is every {} in a Physical {}?",
                        mesh_.file, member.size() == 2 ? "line" : "quadrilateral",
                        Ring(mesh_, member).describe(), excerpt(name), words_.face, words_.domain,
                        words_.domain_entity);
      }
      const std::string*& group = groups_[face - faces_.begin()];
      if (group == &name) continue;
      if (group != nullptr) {
        throw face_error(mesh_, face->side,
                         fmt::format("is in both '{}' and '{}'; keep it in one", excerpt(*group),
                                     excerpt(name)));
      }
      if (link(face->side).element != FaceLink::none) {
        throw face_error(
            mesh_, face->side,
            fmt::format("is in '{}' but lies inside the mesh. For a wall with no thickness, split "
                        "the mesh along it with Gmsh's Crack plugin; for a body, leave its inside "
                        "out of the Physical {}; otherwise take the {} out of that group",
                        excerpt(name), words_.domain_entity, words_.boundary));
      }
      group = &name;
      claimed.push_back(face->side);
    }
    return claimed;
  }

  Mesh& mesh_;
  MeshWords words_;
  std::vector<Face> faces_;  // The faces are sorted by their corners.
  std::vector<const std::string*> groups_;
};

FaceLink completed_link(const Mesh& mesh, const ElementFace& own, const FaceLink& link) {
  const ElementFace other{link.shape, link.element, link.face};
  const FaceLink& back = mesh.blocks[other.shape].elements[other.element].links[other.face];
  const FaceNodes own_nodes = ring_nodes(mesh, own);
  const FaceNodes other_nodes = ring_nodes(mesh, other);
  const Ring ring(mesh, own_nodes);
  const Ring met(mesh, other_nodes);
  const std::optional<int> rotation = ring.meeting_rotation(met, met.centre() - ring.centre());
  if (back.element != own.element || back.shape != own.shape || back.face != own.face ||
      !rotation) {
    throw face_error(mesh, own,
                     "does not meet its neighbour's. Periodic sides must be translates with "
                     "matching nodes, and elements anticlockwise; give Squall the .msh file to "
                     "learn more");
  }
  return link_between(mesh, own, other, *rotation, own_nodes.sorted() != other_nodes.sorted());
}

}  // namespace

void link_faces(Mesh& mesh, const MeshSides& given, const MeshOptions& options) {
  Linker linker(mesh);
  linker.link_interior();
  linker.link_groups(given, options);
  linker.require_closed();
}

void complete_links(Mesh& mesh) {
  for (ElementBlock& block : mesh.blocks.values) {
    for (int element = 0; element < block.size(); ++element) {
      for (int face = 0; face < face_count(block.shape); ++face) {
        FaceLink& link = block.elements[element].links[face];
        if (link.element != FaceLink::none)
          link = completed_link(mesh, {block.shape, element, face}, link);
      }
    }
  }
}

}  // namespace squall
