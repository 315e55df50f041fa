// The reference shapes, and how their faces and lattices are numbered.
//
//   quad: [-1, 1]^2                        faces (s, -1), (1, s), (s, 1), (-1, s)
//   tri:  (-1, -1), (1, -1), (-1, 1)       faces (s, -1), (-s, s), (-1, s)
//   hex:  [-1, 1]^3                        faces (s, t, -1), (s, -1, t), (1, s, t),
//                                                (s, 1, t), (-1, s, t), (s, t, 1)
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "base/point.hpp"
#include "kernels/orientation.hpp"
#include "kernels/patch/element_form.hpp"

namespace squall {

// The shapes are in PyFR's order, which decides the left side of a face.
enum class Shape : std::uint8_t { quad, tri, hex };

inline constexpr std::array all_shapes{Shape::quad, Shape::tri, Shape::hex};
inline constexpr int max_faces = 6;

template <class T>
struct PerShape {
  std::array<T, all_shapes.size()> values{};

  T& operator[](Shape shape) { return values[static_cast<std::size_t>(shape)]; }
  const T& operator[](Shape shape) const { return values[static_cast<std::size_t>(shape)]; }
};

// Returns value(shape) for every shape.
template <class Value>
auto per_shape(const Value& value) {
  PerShape<std::remove_cvref_t<decltype(value(Shape{}))>> values;
  for (const Shape shape : all_shapes) values[shape] = value(shape);
  return values;
}

template <class T>
PerShape<T> for_every_shape(const T& value) {
  return per_shape([&](Shape /*shape*/) { return value; });
}

// Returns the sum of term(entry) over the entries.
template <class T, class Term = std::identity>
auto sum_over(const PerShape<T>& entries, const Term& term = {}) {
  std::remove_cvref_t<std::invoke_result_t<Term, const T&>> sum{};
  for (const T& entry : entries.values) sum += std::invoke(term, entry);
  return sum;
}

// A face consists of the points middle + s * along + t * across, for s and t from -1 to 1.
struct ReferenceFace {
  Point middle;
  Point along;
  Point across;
  Point normal;  // It points outwards, and is as long as the face is large per unit of s and t.
  std::array<int, 4> ring;  // These are its corners, anticlockwise as seen from outside.

  // Returns 1 if (s, t) is right-handed about the normal of a solid, and -1 if it is left-handed.
  double handedness() const { return dot(cross(along, across), normal); }
};

struct ShapeRow {
  std::string_view name;  // The name is as PyFR spells it.
  std::string_view noun;
  std::string_view plural;
  int dimensions;
  bool is_tensor_product;  // Otherwise it is a simplex.
  int corner_count;
  int face_count;
  std::array<ReferenceFace, max_faces> faces;
};

// clang-format off
inline constexpr std::array<ShapeRow, all_shapes.size()> shape_table{{
    {"quad", "quadrilateral", "quadrilaterals", 2, true, 4, 4,
     {{{{0, -1}, {1, 0}, {}, {0, -1}, {0, 1}},
       {{1, 0}, {0, 1}, {}, {1, 0}, {1, 2}},
       {{0, 1}, {1, 0}, {}, {0, 1}, {2, 3}},
       {{-1, 0}, {0, 1}, {}, {-1, 0}, {3, 0}}}}},
    {"tri", "triangle", "triangles", 2, false, 3, 3,
     {{{{0, -1}, {1, 0}, {}, {0, -1}, {0, 1}},
       {{0, 0}, {-1, 1}, {}, {1, 1}, {1, 2}},
       {{-1, 0}, {0, 1}, {}, {-1, 0}, {2, 0}}}}},
    {"hex", "hexahedron", "hexahedra", 3, true, 8, 6,
     {{{{0, 0, -1}, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, {0, 3, 2, 1}},
       {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {0, 1, 5, 4}},
       {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {1, 2, 6, 5}},
       {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}, {0, 1, 0}, {2, 3, 7, 6}},
       {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 4, 7, 3}},
       {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {4, 5, 6, 7}}}}},
}};
// clang-format on

constexpr const ShapeRow& row_of(Shape shape) {
  return shape_table[static_cast<std::size_t>(shape)];
}
constexpr std::string_view shape_name(Shape shape) {
  return row_of(shape).name;
}
// Returns words such as "1,200 hexahedra".
std::string counted(Index count, Shape shape);

constexpr int dimensions_of(Shape shape) {
  return row_of(shape).dimensions;
}

// A mesh that has any hexahedra has nothing else.
constexpr int dimensions_with(Index hexahedra) {
  return hexahedra > 0 ? 3 : 2;
}

constexpr int corner_count(Shape shape) {
  return row_of(shape).corner_count;
}

constexpr bool is_tensor_product(Shape shape) {
  return row_of(shape).is_tensor_product;
}
constexpr int face_count(Shape shape) {
  return row_of(shape).face_count;
}

// Returns the size of the polynomial space of an order, which is also the number of its lattice
// points and of its solution points.
constexpr int point_count(Shape shape, int order) {
  return mode_count(face_count(shape), order);
}

// Says whether s increases anticlockwise round a plane element.
constexpr bool runs_anticlockwise(int face) {
  return face < 2;
}

constexpr std::span<const int> face_ring(Shape shape, int face) {
  return std::span(row_of(shape).faces[face].ring).first(dimensions_of(shape) == 3 ? 4 : 2);
}

// The rings of two faces that meet run in opposite directions: corner k of the first is corner
// `rotation` - k of the second. Returns how the second side counts the points of the first.
Orientation orientation_of(Shape shape, int face, Shape other_shape, int other_face, int rotation);

// `on_face` holds s and t.
inline Point face_point(Shape shape, int face, Point on_face) {
  const ReferenceFace& frame = row_of(shape).faces[face];
  return madd(on_face.x, frame.along, madd(on_face.y, frame.across, frame.middle));
}

inline Point face_normal(Shape shape, int face) {
  return row_of(shape).faces[face].normal;
}

// The lattice of an order has order + 1 equally spaced points to an edge; xi runs fastest.
std::vector<Point> lattice_points(Shape shape, int order);
int lattice_index(Shape shape, int order, int i, int j, int k = 0);

// Corners count anticlockwise from (-1, -1), and then again at the top of a hexahedron.
std::array<int, 3> corner_steps(Shape shape, int corner);  // Each is 0 or 1.

// Returns the (s, t) of the k-th corner of a face's ring.
Point corner_on_face(Shape shape, int face, int k);
int lattice_corner(Shape shape, int order, int corner);

// Returns the weight of each corner in the straight map, at a reference point.
std::array<double, 8> corner_weights(Shape shape, Point reference);

// Lists the edges, each by its two corners. Those of a hexahedron are in Gmsh's order.
std::vector<std::array<int, 2>> edges_of(Shape shape);

// Returns the lattice index of the node that lies `steps` from the first corner of an edge.
int lattice_on_edge(Shape shape, int order, std::array<int, 2> edge, int steps);

// Returns the lattice indices of the nodes on a plane outline, anticlockwise from corner 0.
std::vector<int> lattice_outline(Shape shape, int order);

}  // namespace squall
