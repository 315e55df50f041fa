#include "plugins/support/region.hpp"

#include "base/ranges.hpp"
#include "base/text.hpp"

namespace squall {
namespace {

constexpr int max_layers = 1000;

using Test = std::function<bool(Shape, int element)>;

// Holds a set of the whole mesh's elements. Every rank has a copy.
class ElementSet {
 public:
  ElementSet(const Communicator& world, const MeshPart& part) : world_(world), part_(part) {
    for (const Shape shape : all_shapes) members_[shape].resize(part.blocks[shape].header.in_mesh);
  }

  const std::vector<bool>& members(Shape shape) const { return members_[shape]; }
  bool has(Shape shape, int element) const {
    return members_[shape][part_.blocks[shape].elements[element].mesh_index];
  }

  // Returns whether `test` holds for any of an element's faces.
  template <class FaceTest>
  bool any_face(Shape shape, int element, const FaceTest& test) const {
    const auto& links = part_.blocks[shape].elements[element].links;
    return std::any_of(links.begin(), links.begin() + face_count(shape), test);
  }

  bool has_across(const FaceLink& link) const {
    return !link.on_boundary() && has(link.shape, link.element);
  }

  // Each rank tests its own elements against the set as it was. Returns whether the set changed.
  bool assign(const Test& belongs) {
    PerShape<std::vector<int>> changes;
    for (const Shape shape : all_shapes) {
      for (int element = 0; element < part_.blocks[shape].size(); ++element) {
        if (belongs(shape, element) == has(shape, element)) continue;
        changes[shape].push_back(part_.blocks[shape].elements[element].mesh_index);
      }
    }
    bool changed = false;
    for (const Shape shape : all_shapes) {
      for (const int index : world_.allgatherv<int>(changes[shape])) {
        members_[shape][index].flip();
        changed = true;
      }
    }
    return changed;
  }

 private:
  const Communicator& world_;
  const MeshPart& part_;
  PerShape<std::vector<bool>> members_;
};

Test read_test(const Section& section, const MeshPart& part, const ElementSet& set) {
  const std::string text = section.text("region", "*");
  if (text == "*") return {};
  if (text.find('(') == std::string::npos) {
    const bool is_name = contains(part.boundaries, lower_case(text));
    if (!is_name && text.find(" +") != std::string::npos) {  // PyFR 2 writes "wall +2".
      throw section.error("region",
                          "give one boundary's name here, and layers round it as region-expand");
    }
    return
        [&set, boundary = find_boundary(part, text, section, "region")](Shape shape, int element) {
          return set.any_face(shape, element,
                              [&](const FaceLink& link) { return link.boundary == boundary; });
        };
  }
  return [&part, region_shape = read_region_shape(section, part)](Shape shape, int element) {
    const std::span<const Point> nodes = part.blocks[shape].nodes_of(element).points;
    return std::any_of(nodes.begin(), nodes.end(), std::cref(region_shape)) ||
           region_shape(centre_of(nodes));
  };
}

void add_rows(Region& region, Shape shape, const std::vector<bool>& members,
              const DistributedMesh& mesh) {
  const PartBlock& block = mesh.part.blocks[shape];
  const std::vector<int>& owners = mesh.owners[shape];
  RowOrder& rows = region.rows[shape];
  int element = 0;
  for (int index = 0; index < std::ssize(members); ++index) {
    const bool is_own = element < block.size() && block.elements[element].mesh_index == index;
    if (members[index] && is_own) {
      region.own[shape].push_back(element);
      rows.own.push_back(rows.count);
    }
    if (members[index] && !owners.empty()) {
      rows.owners.push_back(owners[index]);
      region.subsets[shape].push_back(index);
    }
    element += is_own ? 1 : 0;
    rows.count += members[index] ? 1 : 0;
  }
  const bool has_all = rows.count == std::ssize(members);
  if (has_all) region.subsets[shape] = {};
  region.is_whole &= has_all;
}

}  // namespace

RegionShape read_region_shape(const Section& section, const MeshPart& part) {
  return section.parse("region", [&](const std::string& text) {
    return parse_region_shape(text, part.dimensions());
  });
}

Region whole_region(const DistributedMesh& mesh) {
  Region region;
  for (const Shape shape : all_shapes)
    add_rows(region, shape, std::vector(mesh.part.blocks[shape].header.in_mesh, true), mesh);
  return region;
}

Region read_region(const Section& section, const SimulationView& simulation) {
  const Communicator& world = simulation.job().world();
  ElementSet set(world, simulation.mesh().part);
  Test test;
  bool is_surface = false;
  int layers = 0;
  world.collective_try([&] {
    test = read_test(section, simulation.mesh().part, set);
    is_surface = section.word("region-type", {"volume", "surface"}, {}, "volume") == "surface";
    layers = section.integer("region-expand", 0, max_layers, "0");
  });

  if (section.text("region") == "*") return whole_region(simulation.mesh());
  set.assign(test);
  if (is_surface) {
    set.assign([&](Shape shape, int element) {
      return set.has(shape, element) && set.any_face(shape, element, [&](const FaceLink& link) {
        return !set.has_across(link);
      });
    });
  }
  const Test touches = [&](Shape shape, int element) {
    return set.has(shape, element) ||
           set.any_face(shape, element, [&](const FaceLink& link) { return set.has_across(link); });
  };
  while (layers-- > 0 && set.assign(touches)) {
  }

  Region region;
  for (const Shape shape : all_shapes)
    add_rows(region, shape, set.members(shape), simulation.mesh());
  if (sum_over(region.rows, &RowOrder::count) == 0) {
    throw SharedError(section.error("region", "holds no element of the mesh"));
  }
  return region;
}

}  // namespace squall
