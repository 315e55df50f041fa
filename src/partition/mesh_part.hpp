// One rank's part of a mesh.
#pragma once

#include <string>
#include <vector>

#include "mesh/geometry.hpp"
#include "partition/ranks.hpp"

namespace squall {

// The links of a PartElement number its neighbours within the part.
struct PartElement : Element {
  int mesh_index = 0;
  int rank = 0;
};

// A block holds the rank's own elements, then their neighbours on other ranks, each in mesh order.
// Those neighbours supply the normals of faces on whose left they lie; do not use their links.
struct PartBlock {
  struct Header {
    int order = 1;  // This is the geometric order.
    int owned = 0;
    int in_mesh = 0;
  };

  Header header;
  std::vector<PartElement> elements;
  std::vector<Point> nodes;  // [element][lattice index]

  int size() const { return header.owned; }

  ElementNodes nodes_of(int element) const {
    const std::size_t count = nodes.size() / elements.size();
    return {std::span(nodes).subspan(element * count, count), elements[element].curved};
  }
};

struct MeshPart {
  int rank = 0;
  std::string file;
  std::string uuid;
  std::vector<std::string> boundaries;
  PerShape<PartBlock> blocks;

  int size() const { return sum_over(blocks, &PartBlock::size); }

  int dimensions() const { return dimensions_with(blocks[Shape::hex].header.in_mesh); }

  // mesh_counts counts the whole mesh's elements; mesh_indices lists those that the rank owns.
  PerShape<int> mesh_counts() const {
    return per_shape([&](Shape shape) { return blocks[shape].header.in_mesh; });
  }
  ElementLists mesh_indices() const;

  const PartElement& neighbour(const FaceLink& link) const {
    return blocks[link.shape].elements[link.element];
  }
};

// Cuts parts out of a mesh, each in time proportional to its own size.
class MeshCutter {
 public:
  MeshCutter(const Mesh& mesh, const Owners& owners, int ranks);

  MeshPart part(int rank) const;

 private:
  const Mesh& mesh_;
  const Owners& owners_;
  std::vector<PerShape<std::vector<int>>> members_;  // [rank][shape][element in the part]
  PerShape<std::vector<int>> index_in_part_;
};

}  // namespace squall
