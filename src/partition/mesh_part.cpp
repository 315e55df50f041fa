#include "partition/mesh_part.hpp"

#include <utility>

#include "base/ranges.hpp"

namespace squall {

ElementLists MeshPart::mesh_indices() const {
  ElementLists lists;
  for (const Shape shape : all_shapes) {
    for (int element = 0; element < blocks[shape].size(); ++element)
      lists[shape].push_back(blocks[shape].elements[element].mesh_index);
  }
  return lists;
}

MeshCutter::MeshCutter(const Mesh& mesh, const Owners& owners, int ranks)
    : mesh_(mesh), owners_(owners), members_(ranks) {
  for (const Shape shape : all_shapes) {
    for (int element = 0; element < mesh.blocks[shape].size(); ++element) {
      std::vector<int>& members = members_[owners[shape][element]][shape];
      index_in_part_[shape].push_back(static_cast<int>(members.size()));
      members.push_back(element);
    }
  }
}

MeshPart MeshCutter::part(int rank) const {
  const PerShape<std::vector<int>>& members = members_[rank];
  const auto is_foreign = [&](const FaceLink& link) {
    return link.element != FaceLink::none && owners_[link.shape][link.element] != rank;
  };

  PerShape<std::vector<int>> foreign;
  for (const Shape shape : all_shapes) {
    for (const int element : members[shape]) {
      for (const FaceLink& link : mesh_.blocks[shape].elements[element].links) {
        if (is_foreign(link)) foreign[link.shape].push_back(link.element);
      }
    }
  }
  for (std::vector<int>& list : foreign.values) sort_unique(list);

  const auto renumbered = [&](const FaceLink& link) {
    if (!is_foreign(link)) return index_in_part_[link.shape][link.element];
    return static_cast<int>(members[link.shape].size()) +
           position_in(foreign[link.shape], link.element);
  };

  MeshPart part{rank, mesh_.file, mesh_.uuid, mesh_.boundaries, {}};
  for (const Shape shape : all_shapes) {
    const ElementBlock& whole = mesh_.blocks[shape];
    PartBlock& block = part.blocks[shape];
    block.header = {whole.order, static_cast<int>(members[shape].size()), whole.size()};
    block.elements.reserve(members[shape].size() + foreign[shape].size());
    block.nodes.reserve(block.elements.capacity() * point_count(shape, whole.order));
    for (const auto* list : {&members[shape], &std::as_const(foreign)[shape]}) {
      for (const int element : *list) {
        block.elements.push_back({whole.elements[element], element, owners_[shape][element]});
        for (const int node : whole.nodes_of(element)) block.nodes.push_back(mesh_.nodes[node]);
      }
    }
    for (int element = 0; element < block.size(); ++element) {
      for (FaceLink& link : block.elements[element].links) {
        if (link.element != FaceLink::none) link.element = renumbered(link);
      }
    }
  }
  return part;
}

}  // namespace squall
