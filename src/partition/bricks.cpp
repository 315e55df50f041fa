// The hexahedra are laid out as cubes, breadth first, which finds the grid lines of structured
// regions however they are stretched or bent. In Morton's order, a brick is then a run of cubes.
#include "partition/bricks.hpp"

#include <utility>

#include "partition/patches.hpp"

namespace squall {
namespace {

// A cube has a place in the grid, and a direction there for each of its reference axes.
struct Cube {
  Point place;
  Tensor<double, 3> axes;
  int island = -1;
};

Cube cube_across(const Cube& cube, int face, const FaceLink& link) {
  const ReferenceFace& own = row_of(Shape::hex).faces[face];
  const ReferenceFace& other = row_of(Shape::hex).faces[link.face];
  const Point outwards = dot(own.normal, cube.axes);
  const auto direction = [&](int axis) {
    Vec3<double> sum = -other.normal[axis] * outwards;
    for (Point step : {Point(1, 0), Point(0, 1)}) {
      const Point in_grid = dot(step.x * own.along + step.y * own.across, cube.axes);
      link.orientation.apply(step.x, step.y, 0.0);
      sum = madd(step.x * other.along[axis] + step.y * other.across[axis], in_grid, sum);
    }
    return sum;
  };
  return {cube.place + outwards, make_vec<3>(direction), cube.island};
}

// Lays out each connected island, with its least coordinates at 0.
std::vector<Cube> lay_out(const MeshPart& part) {
  const PartBlock& block = part.blocks[Shape::hex];
  std::vector<Cube> cubes(block.size());
  for (int seed = 0; seed < block.size(); ++seed) {
    if (cubes[seed].island >= 0) continue;
    cubes[seed] = {{}, {unit_vector(0), unit_vector(1), unit_vector(2)}, seed};
    Box extent;
    std::vector<int> queue{seed};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const int element = queue[next];
      extent.add(cubes[element].place);
      for (int face = 0; face < face_count(Shape::hex); ++face) {
        const FaceLink& link = block.elements[element].links[face];
        if (!can_share_patch(part, Shape::hex, link) || cubes[link.element].island >= 0) continue;
        cubes[link.element] = cube_across(cubes[element], face, link);
        queue.push_back(link.element);
      }
    }
    for (const int element : queue) cubes[element].place = cubes[element].place - extent.low;
  }
  return cubes;
}

std::uint64_t morton_code(Point place) {
  std::uint64_t code = 0;
  for (int bit = 0; bit < 63; ++bit)
    code |= (static_cast<std::uint64_t>(place[bit % 3]) >> bit / 3 & 1) << bit;
  return code;
}

}  // namespace

// Cubes that make no whole brick share patches in their order.
std::vector<int> make_bricks(const MeshPart& part, int capacity) {
  std::vector<std::tuple<int, std::uint64_t, int>> sorted;
  for (const Cube& cube : lay_out(part))
    sorted.emplace_back(cube.island, morton_code(cube.place), sorted.size());
  std::ranges::sort(sorted);
  const auto brick_of = [&](std::size_t i) {
    return std::pair(get<0>(sorted[i]), get<1>(sorted[i]) / capacity);
  };

  std::vector<int> patches;
  std::vector<int> loose;
  for (std::size_t first = 0, last = 0; first < sorted.size(); first = last) {
    while (last < sorted.size() && brick_of(last) == brick_of(first)) ++last;
    for (std::size_t i = first; i < last; ++i) {
      (std::cmp_equal(last - first, capacity) ? patches : loose).push_back(get<2>(sorted[i]));
      if (std::ssize(loose) < capacity) continue;
      patches.insert(patches.end(), loose.begin(), loose.end());
      loose.clear();
    }
  }
  if (!loose.empty()) loose.resize(capacity, no_element);
  patches.insert(patches.end(), loose.begin(), loose.end());
  return patches;
}

}  // namespace squall
