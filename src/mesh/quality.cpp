#include "mesh/quality.hpp"

#include <numbers>

#include "mesh/geometry.hpp"

namespace squall {
namespace {

double degrees_between(Point a, Point b) {
  return 180 / std::numbers::pi * std::atan2(length(cross(a, b)), dot(a, b));
}

}  // namespace

MeshQuality::MeshQuality(const Mesh& mesh) : boundary_faces(mesh.boundaries.size()) {
  for (const ElementBlock& block : mesh.blocks.values) {
    if (block.size() > 0) survey(mesh, block);
  }
}

void MeshQuality::survey(const Mesh& mesh, const ElementBlock& block) {
  const Geometry geometry(block.shape, block.order, block.order,
                          lattice_points(block.shape, 2 * block.order), {});
  const std::vector<std::array<int, 2>> edges = edges_of(block.shape);
  std::vector<Point> nodes;
  std::vector<PointMetric> metrics;
  for (int number = 0; number < block.size(); ++number) {
    const Element& element = block.elements[number];
    mesh.gather_nodes(block.shape, number, nodes);
    const auto lower = [&](Minimum& minimum, double value) {
      if (value < minimum.value) minimum = {value, element.tag, nodes.front()};
    };
    curved[block.shape] += element.curved ? 1 : 0;
    for (const Point& node : nodes) extent.add(node);
    for (const FaceLink& link : std::span(element.links).first(face_count(block.shape))) {
      if (link.on_boundary()) ++boundary_faces[link.boundary];
      periodic_pairs += link.periodic && link.is_left ? 1 : 0;
    }

    const auto corner = [&](int k) { return mesh.nodes[block.corner(number, k)]; };
    std::array<std::vector<Point>, 8> spokes;
    double shortest = std::numeric_limits<double>::infinity();
    double longest = 0;
    for (const auto& [from, to] : edges) {
      const Point along = corner(to) - corner(from);
      shortest = std::min(shortest, length(along));
      longest = std::max(longest, length(along));
      for (const auto& [end, spoke] : {std::pair<int, Point>(from, along), {to, -along}}) {
        for (const Point& other : spokes[end]) lower(angle, degrees_between(spoke, other));
        spokes[end].push_back(spoke);
      }
    }
    lower(edge, shortest);
    lower(edge_ratio, shortest / longest);

    geometry.metrics({nodes, element.curved}, metrics);
    // A hexahedron's J is interpolated, but a plane element's own is det S.
    const auto jacobian = [&](const PointMetric& metric) {
      return block.shape == Shape::hex ? metric.jacobian : cross(metric.rows.x, metric.rows.y).z;
    };
    const auto [minimum, maximum] = std::ranges::minmax(metrics, {}, jacobian);
    lower(jacobian_ratio, jacobian(minimum) / std::abs(jacobian(maximum)));
  }
}

}  // namespace squall
