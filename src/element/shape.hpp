// The reference shapes, and how their faces and lattices are numbered.
//
//   quad: [-1, 1]^2                        faces (s, -1), (1, s), (s, 1), (-1, s)
//   tri:  (-1, -1), (1, -1), (-1, 1)       faces (s, -1), (-s, s), (-1, s)
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "kernels/physics/vec.hpp"

namespace squall {

using Point = Vec2<double>;

// In PyFR's order, which decides the left side of a face.
enum class Shape : std::uint8_t { quad, tri };

inline constexpr std::array all_shapes{Shape::quad, Shape::tri};
inline constexpr int max_faces = 4;

template <class T>
struct PerShape {
  std::array<T, all_shapes.size()> values{};

  T& operator[](Shape shape) { return values[static_cast<std::size_t>(shape)]; }
  const T& operator[](Shape shape) const { return values[static_cast<std::size_t>(shape)]; }
};

constexpr std::string_view shape_name(Shape shape) {
  return shape == Shape::quad ? "quad" : "tri";
}
constexpr std::string_view shape_noun(Shape shape) {
  return shape == Shape::quad ? "quadrilateral" : "triangle";
}
constexpr int face_count(Shape shape) {
  return shape == Shape::quad ? 4 : 3;
}

// The size of the polynomial space of an order, and so of its lattice and its solution points.
constexpr int point_count(Shape shape, int order) {
  return shape == Shape::quad ? (order + 1) * (order + 1) : (order + 1) * (order + 2) / 2;
}

// Whether s increases anticlockwise round the element.
constexpr bool runs_anticlockwise(int face) {
  return face < 2;
}

Point face_point(Shape shape, int face, double s);

// Outward, and as long as the face is per unit of s.
Point face_normal(Shape shape, int face);

// The lattice of an order has order + 1 equally spaced points to an edge; xi runs fastest.
std::vector<Point> lattice_points(Shape shape, int order);
int lattice_index(Shape shape, int order, int i, int j);

// Corners count anticlockwise from (-1, -1), so face f joins corner f to the next.
int lattice_corner(Shape shape, int order, int corner);

// The nodes round the edge, anticlockwise from corner 0.
std::vector<int> lattice_outline(Shape shape, int order);

}  // namespace squall
