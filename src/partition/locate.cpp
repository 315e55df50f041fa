#include "partition/locate.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

namespace squall {
namespace {

// Estimates the round-off in a position that is computed from an element's nodes.
double uncertainty(Point position, double element_size) {
  return 16 * round_off<double> * (length(position) + element_size);
}

// Inverts the maps of one shape's elements.
class InverseMap {
 public:
  InverseMap(Shape shape, int mesh_order)
      : shape_(shape),
        basis_(shape, mesh_order, lattice_points(shape, mesh_order)),
        starts_(lattice_points(shape, 6)),
        to_starts_(basis_.values(starts_)) {}

  // Finds (xi, eta) by Newton's method from the nearest lattice point, or nothing if it is outside.
  std::optional<Point> operator()(std::span<const Point> nodes, Point target) const {
    const auto miss = [&](const Matrix& values, int row) {
      return combine(values, row, nodes) - (target - nodes[0]);
    };
    int nearest = 0;
    for (int i = 1; i < to_starts_.rows(); ++i) {
      if (length(miss(to_starts_, i)) < length(miss(to_starts_, nearest))) nearest = i;
    }
    std::array at{starts_[nearest]};
    for (int iteration = 0; iteration < 20; ++iteration) {
      const Point error = miss(basis_.values(at), 0);
      const Point a = combine(basis_.derivatives(at, xi_direction), 0, nodes);
      const Point b = combine(basis_.derivatives(at, eta_direction), 0, nodes);
      const Point step = (1 / cross(a, b)) * Point{cross(error, b), cross(a, error)};
      at[0] = at[0] - step;
      // Across a thin element, the round-off of a position is a long way in reference coordinates.
      const double noise = std::min(uncertainty(target, length(a) + length(b)) *
                                        (length(a) + length(b)) / std::abs(cross(a, b)),
                                    1e-3);
      if (length(step) < 1e-11 + noise)
        return is_inside(at[0], 1e-9 + noise) ? std::optional(at[0]) : std::nullopt;
    }
    return std::nullopt;
  }

 private:
  bool is_inside(Point at, double slack) const {
    const double beyond = is_tensor_product(shape_) ? std::max(at.x, at.y) - 1 : at.x + at.y;
    return std::min(at.x, at.y) >= -1 - slack && beyond <= slack;
  }

  Shape shape_;
  NodalBasis basis_;
  std::vector<Point> starts_;
  Matrix to_starts_;
};

// Returns two corners of a bounding box, with a margin for sides that bulge beyond their nodes.
std::array<Point, 2> bounds(const ElementNodes& nodes) {
  Point low = nodes.points[0];
  Point high = low;
  for (const Point& node : nodes.points) {
    low = {std::min(low.x, node.x), std::min(low.y, node.y)};
    high = {std::max(high.x, node.x), std::max(high.y, node.y)};
  }
  const double blur = uncertainty(low, length(high - low));
  const Point margin = (nodes.curved ? 0.25 : 1e-8) * (high - low) + Point{blur, blur};
  return {low - margin, high + margin};
}

}  // namespace

std::vector<Location> locate_points(const MeshPart& part, std::span<const Point> points) {
  std::vector<int> by_x(points.size());
  std::iota(by_x.begin(), by_x.end(), 0);
  std::sort(by_x.begin(), by_x.end(), [&](int a, int b) { return points[a].x < points[b].x; });

  std::vector<std::optional<Location>> found(points.size());
  for (const Shape shape : all_shapes) {
    const PartBlock& block = part.blocks[shape];
    const InverseMap inverse(shape, block.header.order);
    for (int element = 0; element < block.size(); ++element) {
      const std::array<Point, 2> box = bounds(block.nodes_of(element));
      auto point = std::partition_point(by_x.begin(), by_x.end(),
                                        [&](int i) { return points[i].x < box[0].x; });
      for (; point != by_x.end() && points[*point].x <= box[1].x; ++point) {
        if (found[*point] || points[*point].y < box[0].y || points[*point].y > box[1].y) continue;
        if (const auto reference = inverse(block.nodes_of(element).points, points[*point])) {
          found[*point] = {*point, shape, element, *reference};
        }
      }
    }
  }

  std::vector<Location> locations;
  for (const std::optional<Location>& location : found) {
    if (location) locations.push_back(*location);
  }
  return locations;
}

}  // namespace squall
