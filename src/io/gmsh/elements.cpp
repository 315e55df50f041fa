#include "io/gmsh/elements.hpp"

#include <algorithm>
#include "base/ranges.hpp"

namespace squall {

std::optional<GmshType> gmsh_type(std::int64_t number) {
  // Each order has a row: line, triangle, quadrilateral, then both shapes without interior nodes.
  constexpr std::array<std::array<int, 5>, 5> types{{{1, 2, 3, 2, 3},
                                                     {8, 9, 10, 9, 16},
                                                     {26, 21, 36, 20, 39},
                                                     {27, 23, 37, 22, 40},
                                                     {28, 25, 38, 24, 41}}};
  constexpr int point = 15;
  if (number == point) return GmshType{0, Shape::quad, 0};
  for (int order = 1; order <= std::ssize(types); ++order) {
    const auto [line, tri, quad, hollow_tri, hollow_quad] = types[order - 1];
    if (number == line) return GmshType{1, Shape::quad, order};
    if (number == tri) return GmshType{2, Shape::tri, order};
    if (number == quad) return GmshType{2, Shape::quad, order};
    if (number == hollow_tri) return GmshType{2, Shape::tri, order, false};
    if (number == hollow_quad) return GmshType{2, Shape::quad, order, false};
  }
  return std::nullopt;
}

const char* gmsh_type_remedy(std::int64_t number) {
  const auto among = [&](std::initializer_list<int> types) { return contains(types, number); };
  if (among({4, 5, 6, 7, 11, 12, 13, 14, 17, 18, 19, 29, 30, 31, 90, 91, 92, 93, 118, 119})) {
    return "is a 3D element, and Squall solves 2D flows; mesh a surface with gmsh -2";
  }
  return "is not supported; use triangles and quadrilaterals of order 1 to 5";
}

// Gmsh lists the corners anticlockwise, then the inner nodes of each edge in the same sense, then
// the interior as a smaller element by the same rule.
std::vector<int> gmsh_to_lattice(Shape shape, int order) {
  const bool quad = shape == Shape::quad;
  std::vector<int> lattice;
  for (int low = 0, size = order; size >= 0; ++low, size -= quad ? 2 : 3) {
    const int high = low + size;
    std::vector<std::array<int, 2>> corners{{low, low}, {high, low}, {high, high}, {low, high}};
    if (!quad) corners.erase(corners.begin() + 2);
    if (size == 0) corners.resize(1);

    for (const auto& [i, j] : corners) lattice.push_back(lattice_index(shape, order, i, j));
    for (std::size_t edge = 0; edge < corners.size(); ++edge) {
      const auto [i0, j0] = corners[edge];
      const auto [i1, j1] = corners[(edge + 1) % corners.size()];
      for (int k = 1; k < size; ++k) {
        lattice.push_back(
            lattice_index(shape, order, i0 + (i1 - i0) / size * k, j0 + (j1 - j0) / size * k));
      }
    }
  }
  return lattice;
}

}  // namespace squall
