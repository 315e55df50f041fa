#include "partition/rim.hpp"

#include <algorithm>

namespace squall {
namespace {

constexpr int rim = 0;
constexpr int core = 1;

Owners rim_and_core(const Mesh& mesh) {
  Owners owners;
  for (const Shape shape : all_shapes) owners[shape].assign(mesh.blocks[shape].size(), core);
  for (const Shape shape : all_shapes) {
    for (int element = 0; element < mesh.blocks[shape].size(); ++element) {
      const auto& links = mesh.blocks[shape].elements[element].links;
      if (std::ranges::none_of(links, &FaceLink::on_boundary)) continue;
      owners[shape][element] = rim;
      for (const FaceLink& link : links) {
        if (link.element != FaceLink::none) owners[link.shape][link.element] = rim;
      }
    }
  }
  return owners;
}

}  // namespace

MeshPart rim_of(const Mesh& mesh, const std::string& cut) {
  const Owners owners = rim_and_core(mesh);
  MeshPart part = MeshCutter(mesh, owners, 2).part(rim);
  const FaceLink on_cut{.boundary = static_cast<int>(part.boundaries.size())};
  part.boundaries.push_back(cut);
  for (const Shape shape : all_shapes) {
    PartBlock& block = part.blocks[shape];
    block.elements.resize(block.size());
    block.nodes.resize(block.elements.size() * point_count(shape, block.header.order));
    for (PartElement& element : block.elements) {
      for (FaceLink& link : element.links) {
        if (link.element >= part.blocks[link.shape].size()) link = on_cut;
      }
    }
  }
  return part;
}

}  // namespace squall
