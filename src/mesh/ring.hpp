// The corners of a face, and the ways in which two faces can meet.
#pragma once

#include <optional>

#include "mesh/mesh.hpp"

namespace squall {

// The corners of partner faces may be apart by this fraction of their shortest edge. That accepts
// coordinates that were saved with few digits, but not two sides that were meshed independently.
inline constexpr double periodic_tolerance = 1e-3;

// A face has two corners or four.
struct FaceNodes {
  static constexpr int none = -1;

  std::array<int, 4> nodes{none, none, none, none};

  int size() const { return nodes[2] == none ? 2 : 4; }
  FaceNodes sorted() const;
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 objects to the 0 that it generates.
  auto operator<=>(const FaceNodes&) const = default;
};

// Returns a face's corners, anticlockwise as seen from outside its element.
FaceNodes ring_nodes(const Mesh& mesh, const ElementFace& face);

// Returns the rotation with which two rings have the same nodes; see orientation_of.
std::optional<int> meeting_rotation(const FaceNodes& a, const FaceNodes& b);

// A ring holds the positions of some face's corners.
class Ring {
 public:
  Ring(const Mesh& mesh, const FaceNodes& nodes);

  std::span<const Point> corners() const { return std::span(corners_).first(size_); }
  Point centre() const { return centre_of(corners()); }
  double shortest_edge() const;
  double tolerance() const { return periodic_tolerance * shortest_edge(); }

  // Returns the rotation with which this ring meets another, once it has been shifted.
  std::optional<int> meeting_rotation(const Ring& other, Point shift) const;

  // Returns "from A to B", or "with the corners A, B, C, D".
  std::string describe() const;

 private:
  int size_;
  std::array<Point, 4> corners_;
};

}  // namespace squall
