#include "mesh/quality.hpp"

#include <numbers>

#include "mesh/geometry.hpp"

namespace squall {

MeshQuality::MeshQuality(const Mesh& mesh)
    : boundary_faces(mesh.boundaries.size()),
      low{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()},
      high{-low.x, -low.y} {
  for (const ElementBlock& block : mesh.blocks.values) survey(mesh, block);
}

void MeshQuality::survey(const Mesh& mesh, const ElementBlock& block) {
  const Geometry geometry(block.shape, block.order, block.order,
                          lattice_points(block.shape, 2 * block.order), {});
  std::vector<Point> nodes;
  std::vector<PointMetric> metrics;
  for (int number = 0; number < block.size(); ++number) {
    const Element& element = block.elements[number];
    mesh.gather_nodes(block.shape, number, nodes);
    const auto lower = [&](Minimum& minimum, double value) {
      if (value < minimum.value) minimum = {value, element.tag, nodes.front()};
    };
    curved[block.shape] += element.curved ? 1 : 0;
    for (const auto [x, y] : nodes) {
      low = {std::min(low.x, x), std::min(low.y, y)};
      high = {std::max(high.x, x), std::max(high.y, y)};
    }

    const auto side = [&](int face) {
      return mesh.nodes[block.corner(number, face + 1)] - mesh.nodes[block.corner(number, face)];
    };
    std::array<double, max_faces> lengths{};
    for (int face = 0; face < face_count(block.shape); ++face) {
      const FaceLink& link = element.links[face];
      if (link.on_boundary()) ++boundary_faces[link.boundary];
      periodic_pairs += link.periodic && link.is_left ? 1 : 0;
      lengths[face] = length(side(face));
      lower(angle, 180 / std::numbers::pi *
                       std::atan2(std::abs(cross(side(face), side(face + 1))),
                                  -dot(side(face), side(face + 1))));
    }
    const auto [shortest, longest] =
        std::minmax_element(lengths.begin(), lengths.begin() + face_count(block.shape));
    lower(edge, *shortest);
    lower(edge_ratio, *shortest / *longest);

    geometry.metrics({nodes, element.curved}, metrics);
    const auto [minimum, maximum] = std::minmax_element(
        metrics.begin(), metrics.end(),
        [](const auto& a, const auto& b) { return a.determinant() < b.determinant(); });
    lower(jacobian_ratio, minimum->determinant() / std::abs(maximum->determinant()));
  }
}

}  // namespace squall
