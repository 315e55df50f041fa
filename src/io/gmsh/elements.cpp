#include "io/gmsh/elements.hpp"

#include <algorithm>
#include <map>

namespace squall {
namespace {

using Steps = std::array<int, 3>;

// A frame takes the steps along an element's axes to those of the lattice that it lies in.
struct Frame {
  Steps origin;
  std::array<Steps, 3> axes;

  Steps at(Steps steps) const {
    Steps place = origin;
    for (int i = 0; i < 9; ++i) place[i % 3] += steps[i / 3] * axes[i / 3][i % 3];
    return place;
  }

  // Returns the frame of what lies one step inside, along the first `dimensions` axes.
  Frame inner(int dimensions) const { return {at({1, 1, dimensions - 2}), axes}; }
};

Steps combination(int a, Steps first, int b, Steps second) {
  for (int axis = 0; axis < 3; ++axis) first[axis] = a * first[axis] + b * second[axis];
  return first;
}

// Gmsh lists the corners, then the inner nodes of each edge and of each face, and then the
// interior. Each face and the interior are smaller elements, which follow the same rule.
void list_nodes(Shape shape, int size, const Frame& frame, std::vector<Steps>& nodes) {
  if (size == 0) nodes.push_back(frame.origin);
  if (size <= 0) return;
  const auto between = [&](int from, int to, int k) {
    return frame.at(combination(size - k, corner_steps(shape, from), k, corner_steps(shape, to)));
  };
  for (int corner = 0; corner < corner_count(shape); ++corner)
    nodes.push_back(between(corner, corner, 0));
  for (const auto& [from, to] : edges_of(shape)) {
    for (int k = 1; k < size; ++k) nodes.push_back(between(from, to, k));
  }
  if (shape == Shape::hex) {
    // Each face has its first corner, and the corners towards which its axes point.
    constexpr std::array<Steps, 6> faces{
        {{0, 3, 1}, {0, 1, 4}, {0, 4, 3}, {1, 2, 5}, {2, 3, 6}, {4, 5, 7}}};
    for (const auto& [first, along, across] : faces) {
      const Steps origin = between(first, first, 0);
      const Frame face{origin,
                       {combination(1, between(first, along, 1), -1, origin),
                        combination(1, between(first, across, 1), -1, origin)}};
      list_nodes(Shape::quad, size - 2, face.inner(2), nodes);
    }
  }
  list_nodes(shape, size - (shape == Shape::tri ? 3 : 2), frame.inner(dimensions_of(shape)), nodes);
}

}  // namespace

std::optional<GmshType> gmsh_type(std::int64_t number) {
  // Each order has a row: the line, the shapes, and the shapes with nodes on their edges alone.
  constexpr std::array<std::array<int, 7>, 5> types{{{1, 3, 2, 5, 3, 2, 5},
                                                     {8, 10, 9, 12, 16, 9, 17},
                                                     {26, 36, 21, 92, 39, 20, 99},
                                                     {27, 37, 23, 93, 40, 22, 100},
                                                     {28, 38, 25, 94, 41, 24, 101}}};
  constexpr int point = 15;
  if (number == point) return GmshType{0, Shape::quad, 0};
  for (int order = 1; order <= std::ssize(types); ++order) {
    const std::array<int, 7>& row = types[order - 1];
    const std::size_t column = std::find(row.begin(), row.end(), number) - row.begin();
    if (column == 0) return GmshType{1, Shape::quad, order};
    if (column == row.size()) continue;
    const Shape shape = all_shapes[(column - 1) % all_shapes.size()];
    return GmshType{dimensions_of(shape), shape, order, column <= all_shapes.size()};
  }
  return std::nullopt;
}

std::optional<OtherSolid> other_solid(std::int64_t number) {
  using NodeCounts = std::map<std::int64_t, int>;
  static const std::array<std::pair<OtherSolid, NodeCounts>, 3> solids{
      {{{"tetrahedron", "tetrahedra", 0}, {{4, 4}, {11, 10}, {29, 20}, {30, 35}, {31, 56}}},
       {{"prism", "prisms", 0}, {{6, 6}, {18, 15}, {13, 18}, {90, 40}, {91, 75}, {106, 126}}},
       {{"pyramid", "pyramids", 0},
        {{7, 5}, {19, 13}, {14, 14}, {118, 30}, {119, 55}, {120, 91}}}}};
  for (const auto& [solid, counts] : solids) {
    if (counts.contains(number)) return {{solid.noun, solid.plural, counts.at(number)}};
  }
  return std::nullopt;
}

std::vector<int> gmsh_to_lattice(Shape shape, int order) {
  std::vector<Steps> nodes;
  list_nodes(shape, order, {{}, {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}}, nodes);
  std::vector<int> lattice;
  lattice.reserve(nodes.size());
  for (const auto& [i, j, k] : nodes) lattice.push_back(lattice_index(shape, order, i, j, k));
  return lattice;
}

}  // namespace squall
