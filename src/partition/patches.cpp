// Patches are made by recursive bisection. Each cut leaves a whole number of full patches on one
// side, and is the shortest of a few straight candidates. Some go across the elements' positions,
// which suits unstructured regions. Others go between the strips of the mesh laid flat as regular
// polygons, which finds the grid lines of structured regions however they are stretched or bent.
#include "partition/patches.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <tuple>

#include "partition/bricks.hpp"

namespace squall {
namespace {

constexpr int plane_faces = face_count(Shape::quad);

struct Cell {
  int element;
  Point centre;
  std::array<int, plane_faces>
      neighbours;  // Each is an index in the range being cut, or no_element.
  std::array<std::uint8_t, plane_faces> neighbour_faces;
};

// Cells are ordered by sorting their keys.
struct Key {
  double major;
  int minor;
  int cell;

  bool operator<(const Key& other) const {
    return std::tie(major, minor, cell) < std::tie(other.major, other.minor, other.cell);
  }
};

using Ordering = std::vector<Key>;

// Lays the cells flat, breadth first, and orders them across each family of parallel faces.
// Directions are in units of pi/faces; face f of a cell with heading h looks along h + 2 f.
std::vector<Ordering> strip_orderings(std::span<const Cell> cells, int faces) {
  struct Placed {
    // This counts the faces of each direction behind the cell.
    std::array<int, plane_faces> strips{};
    int heading = -1;
  };
  const int turn = 2 * faces;
  const int count = static_cast<int>(cells.size());
  std::vector<Ordering> orderings(faces == 4 ? 2 : 3, Ordering(count));
  std::vector<Placed> placed(count);
  std::vector<int> queue;
  queue.reserve(count);

  std::size_t next = 0;
  for (int seed = 0; seed < count; ++seed) {
    if (placed[seed].heading >= 0) continue;
    const double island = 2.0 * count * seed;  // This offset keeps disconnected pieces apart.
    placed[seed].heading = 0;
    for (queue.push_back(seed); next < queue.size(); ++next) {
      const int cell = queue[next];
      const auto [strips, heading] = placed[cell];
      for (int axis = 0; axis < std::ssize(orderings); ++axis) {
        const int along =
            strips[axis + 1 == faces ? 0 : axis + 1] - strips[axis == 0 ? faces - 1 : axis - 1];
        orderings[axis][cell] = {island + strips[axis], along, cell};
      }
      for (int face = 0; face < faces; ++face) {
        const int neighbour = cells[cell].neighbours[face];
        if (neighbour == no_element || placed[neighbour].heading >= 0) continue;
        const int forwards = (heading + 2 * face) % turn;
        const int backwards = (forwards + faces) % turn;
        Placed& other = placed[neighbour];
        other = {strips, (backwards + turn - 2 * cells[cell].neighbour_faces[face]) % turn};
        if (forwards % 2 == 0) ++other.strips[forwards / 2];
        if (backwards % 2 == 0) --other.strips[backwards / 2];
        queue.push_back(neighbour);
      }
    }
  }
  return orderings;
}

// Orders the cells along the principal axes of their centres.
std::vector<Ordering> position_orderings(std::span<const Cell> cells) {
  Point mean{0, 0};
  for (const Cell& cell : cells) mean = mean + cell.centre;
  mean = (1 / static_cast<double>(cells.size())) * mean;
  Point doubled_angle{0, 0};
  for (const Cell& cell : cells) {
    const auto [x, y, z] = cell.centre - mean;
    doubled_angle = doubled_angle + Point{x * x - y * y, 2 * x * y};
  }
  const double angle =
      std::isfinite(length(doubled_angle)) ? 0.5 * std::atan2(doubled_angle.y, doubled_angle.x) : 0;
  const Point axis{std::cos(angle), std::sin(angle)};

  std::vector<Ordering> orderings(2, Ordering(cells.size()));
  for (int i = 0; i < std::ssize(cells); ++i) {
    orderings[0][i] = {dot(axis, cells[i].centre), 0, i};
    orderings[1][i] = {cross(axis, cells[i].centre).z, 0, i};
  }
  return orderings;
}

// Returns the index of each cell in an ordering.
std::vector<int> new_indices(const Ordering& ordering) {
  std::vector<int> result(ordering.size());
  for (int i = 0; i < std::ssize(ordering); ++i) result[ordering[i].cell] = i;
  return result;
}

int cut_length(std::span<const Cell> cells, const Ordering& ordering, int left_count) {
  const std::vector<int> new_index = new_indices(ordering);
  int length = 0;
  for (int i = 0; i < left_count; ++i) {
    for (const int neighbour : cells[ordering[i].cell].neighbours) {
      length += neighbour != no_element && new_index[neighbour] >= left_count ? 1 : 0;
    }
  }
  return length;
}

// Moves the first `left_count` cells of the ordering to the front, and unlinks the two sides.
void split(std::span<Cell> cells, const Ordering& ordering, int left_count) {
  std::vector<int> new_index = new_indices(ordering);
  std::array next{0, left_count};  // Each side keeps its order, and so its locality in memory.
  for (int& i : new_index) i = next[i < left_count ? 0 : 1]++;

  const std::vector<Cell> old(cells.begin(), cells.end());
  for (std::size_t i = 0; i < old.size(); ++i) {
    Cell& cell = cells[new_index[i]] = old[i];
    const bool on_left = new_index[i] < left_count;
    for (int& neighbour : cell.neighbours) {
      if (neighbour == no_element) continue;
      const bool same_side = (new_index[neighbour] < left_count) == on_left;
      neighbour = same_side ? new_index[neighbour] - (on_left ? 0 : left_count) : no_element;
    }
  }
}

void split_at_shortest_cut(std::span<Cell> cells, int faces, int left_count) {
  std::vector<Ordering> orderings = strip_orderings(cells, faces);
  for (Ordering& ordering : position_orderings(cells)) orderings.push_back(std::move(ordering));

  const Ordering* best = nullptr;
  int shortest = std::numeric_limits<int>::max();
  for (Ordering& ordering : orderings) {
    std::nth_element(ordering.begin(), ordering.begin() + left_count, ordering.end());
    const int length = cut_length(cells, ordering, left_count);
    if (length < shortest) {
      best = &ordering;
      shortest = length;
    }
  }
  split(cells, *best, left_count);
}

int perimeter(std::span<const Cell> cells, int faces) {
  std::ptrdiff_t open = 0;
  for (const Cell& cell : cells) {
    open += std::count(cell.neighbours.begin(), cell.neighbours.begin() + faces, no_element);
  }
  return static_cast<int>(open);
}

std::vector<int> bisect(std::span<Cell> cells, int faces, PatchLimits limits) {
  const int count = static_cast<int>(cells.size());
  if (count <= limits.elements && perimeter(cells, faces) <= limits.perimeter) {
    // The elements are stored strip by strip, so neighbouring threads touch neighbouring memory.
    Ordering ordering = strip_orderings(cells, faces).front();
    std::sort(ordering.begin(), ordering.end());
    std::vector<int> patch(limits.elements, no_element);
    for (int i = 0; i < count; ++i) patch[i] = cells[ordering[i].cell].element;
    return patch;
  }

  const int patches = (count + limits.elements - 1) / limits.elements;
  const int left_count = patches > 1 ? patches / 2 * limits.elements : count / 2;
  split_at_shortest_cut(cells, faces, left_count);

  constexpr int min_task = 2000;
  std::vector<int> left;
#pragma omp task shared(left) if (count > min_task)
  left = bisect(cells.first(left_count), faces, limits);
  const std::vector<int> right = bisect(cells.subspan(left_count), faces, limits);
#pragma omp taskwait
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

}  // namespace

bool can_share_patch(const MeshPart& part, Shape shape, const FaceLink& link) {
  return link.element != FaceLink::none && link.shape == shape && !link.periodic &&
         link.element < part.blocks[shape].size();
}

std::vector<int> make_patches(const MeshPart& part, Shape shape, PatchLimits limits) {
  if (shape == Shape::hex) return make_bricks(part, limits.elements);
  const PartBlock& block = part.blocks[shape];
  std::vector<Cell> cells(block.size());
  for (int element = 0; element < block.size(); ++element) {
    Cell& cell = cells[element];
    cell.element = element;
    const std::span<const Point> nodes = block.nodes_of(element).points;
    for (const Point node : nodes) {
      cell.centre = madd(1 / static_cast<double>(nodes.size()), node, cell.centre);
    }
    for (int face = 0; face < plane_faces; ++face) {
      const FaceLink& link = block.elements[element].links[face];
      cell.neighbours[face] = can_share_patch(part, shape, link) ? link.element : no_element;
      cell.neighbour_faces[face] = link.face;
    }
  }

  std::vector<int> patches;
  if (cells.empty()) return patches;
#pragma omp parallel
#pragma omp single
  patches = bisect(cells, face_count(shape), limits);
  return patches;
}

}  // namespace squall
