#include "partition/locate.hpp"

#include <algorithm>
#include <optional>

#include "base/parallel_for.hpp"
#include "mesh/point_tree.hpp"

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

  // Finds the reference point by Newton's method from the nearest lattice point, or nothing if it
  // is outside.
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
      // A plane element is taken as a prism of height 2.
      const Tensor<double, 3> along = make_vec<3>([&](int axis) -> Vec3<double> {
        if (axis == dimensions_of(shape_)) return unit_vector(axis);
        return combine(basis_.derivatives(at, unit_vector(axis)), 0, nodes);
      });
      const auto [rows, inverse_jacobian] = metric_of(along);
      const Point step =
          inverse_jacobian * Point(dot(rows.x, error), dot(rows.y, error), dot(rows.z, error));
      at[0] = at[0] - step;
      // Across a thin element, the round-off of a position is a long way in reference coordinates.
      double size = 0;
      double steepness = 0;
      for (int axis = 0; axis < dimensions_of(shape_); ++axis) {
        size += length(along[axis]);
        steepness += length(inverse_jacobian * rows[axis]);
      }
      const double noise = std::min(uncertainty(target, size) * steepness, 1e-3);
      if (length(step) < 1e-11 + noise)
        return is_inside(at[0], 1e-9 + noise) ? std::optional(at[0]) : std::nullopt;
    }
    return std::nullopt;
  }

 private:
  bool is_inside(Point at, double slack) const {
    const double beyond =
        is_tensor_product(shape_) ? std::max({at.x, at.y, at.z}) - 1 : at.x + at.y;
    return std::min({at.x, at.y, at.z}) >= -1 - slack && beyond <= slack;
  }

  Shape shape_;
  NodalBasis basis_;
  std::vector<Point> starts_;
  Matrix to_starts_;
};

// A slab is the space between two parallel planes.
struct Slab {
  Point normal;
  double low;
  double high;

  bool has(Point point) const { return dot(normal, point) >= low && dot(normal, point) <= high; }
};

// Returns the slab round an element, with a margin for sides that bulge beyond their nodes.
Slab slab_round(const ElementNodes& nodes, Point normal) {
  Slab slab{normal, dot(normal, nodes.points[0]), dot(normal, nodes.points[0])};
  double size = 0;
  for (const Point& node : nodes.points) {
    slab.low = std::min(slab.low, dot(normal, node));
    slab.high = std::max(slab.high, dot(normal, node));
    size = std::max(size, length(node - nodes.points[0]));
  }
  const double margin = (nodes.curved ? 0.25 : 1e-8) * (slab.high - slab.low) +
                        length(normal) * uncertainty(nodes.points[0], size);
  return {normal, slab.low - margin, slab.high + margin};
}

// Returns the points that may lie in an element. The box round a thin, slanting element holds many
// others, which the slabs along its sides rule out.
std::vector<int> candidates(const PointTree& tree, std::span<const Point> points, Shape shape,
                            int mesh_order, const ElementNodes& nodes) {
  const Slab x = slab_round(nodes, {1, 0});
  const Slab y = slab_round(nodes, {0, 1});
  const Slab z = slab_round(nodes, {0, 0, 1});
  std::vector<int> near;
  tree.each_within({x.low, y.low, z.low}, {x.high, y.high, z.high},
                   [&](int point) { near.push_back(point); });
  for (int face = 0; face < face_count(shape) && !near.empty(); ++face) {
    const auto corner = [&](int k) {
      return nodes.points[lattice_corner(shape, mesh_order, face_ring(shape, face)[k])];
    };
    const Slab slab =
        slab_round(nodes, shape == Shape::hex ? cross(corner(2) - corner(0), corner(3) - corner(1))
                                              : cross(unit_vector(2), corner(1) - corner(0)));
    std::erase_if(near, [&](int point) { return !slab.has(points[point]); });
  }
  return near;
}

}  // namespace

std::vector<Location> locate_points(const MeshPart& part, std::span<const Point> points) {
  const PointTree tree(points);
  std::vector<std::optional<Location>> found(points.size());
  for (const Shape shape : all_shapes) {
    const PartBlock& block = part.blocks[shape];
    if (block.size() == 0) continue;
    const InverseMap inverse(shape, block.header.order);
    constexpr int piece = 64;
    std::vector<std::vector<Location>> hits(block.size() / piece + 1);
    parallel_for(block.size(), piece, [&](Index first, Index last) {
      for (auto element = static_cast<int>(first); element < last; ++element) {
        const ElementNodes nodes = block.nodes_of(element);
        for (const int point : candidates(tree, points, shape, block.header.order, nodes)) {
          if (const auto reference = inverse(nodes.points, points[point]))
            hits[first / piece].push_back({point, shape, element, *reference});
        }
      }
    });
    for (const std::vector<Location>& of_piece : hits) {
      for (const Location& hit : of_piece) found[hit.point] = found[hit.point].value_or(hit);
    }
  }

  std::vector<Location> locations;
  for (const std::optional<Location>& location : found) {
    if (location) locations.push_back(*location);
  }
  return locations;
}

}  // namespace squall
