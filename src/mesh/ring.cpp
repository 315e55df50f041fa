#include "mesh/ring.hpp"

#include <fmt/ranges.h>

namespace squall {
namespace {

// An edge has only one way to run against another.
template <class AreSame>
std::optional<int> find_rotation(int size, const AreSame& are_same) {
  for (int rotation = size == 2 ? 1 : 0; rotation < size; ++rotation) {
    bool meets = true;
    for (int k = 0; k < size && meets; ++k) meets = are_same(k, (rotation + size - k) % size);
    if (meets) return rotation;
  }
  return std::nullopt;
}

}  // namespace

FaceNodes FaceNodes::sorted() const {
  FaceNodes result = *this;
  std::ranges::sort(result.nodes, {}, [](int node) { return static_cast<unsigned>(node); });
  return result;
}

FaceNodes ring_nodes(const Mesh& mesh, const ElementFace& face) {
  FaceNodes ring;
  std::ranges::transform(face_ring(face.shape, face.face), ring.nodes.begin(), [&](int corner) {
    return mesh.blocks[face.shape].corner(face.element, corner);
  });
  return ring;
}

std::optional<int> meeting_rotation(const FaceNodes& a, const FaceNodes& b) {
  return find_rotation(a.size(), [&](int i, int j) { return a.nodes[i] == b.nodes[j]; });
}

Ring::Ring(const Mesh& mesh, const FaceNodes& nodes) : size_(nodes.size()) {
  for (int k = 0; k < size_; ++k) corners_[k] = mesh.nodes[nodes.nodes[k]];
}

double Ring::shortest_edge() const {
  double shortest = length(corners_[size_ - 1] - corners_[0]);
  for (int k = 1; k < size_; ++k)
    shortest = std::min(shortest, length(corners_[k] - corners_[k - 1]));
  return shortest;
}

std::optional<int> Ring::meeting_rotation(const Ring& other, Point shift) const {
  return find_rotation(size_, [&, limit = tolerance()](int i, int j) {
    return length(corners_[i] + shift - other.corners_[j]) < limit;
  });
}

std::string Ring::describe() const {
  std::vector<std::string> texts;
  for (const Point& corner : corners())
    texts.push_back(squall::describe(corner, size_ == 2 ? 2 : 3));
  return size_ == 2 ? fmt::format("from {} to {}", texts[0], texts[1])
                    : fmt::format("with the corners {}", fmt::join(texts, ", "));
}

}  // namespace squall
