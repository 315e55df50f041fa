#include "analysis/surface.hpp"

namespace squall {

struct Surface::Plan {
  Plan(const Discretisation& discretisation, int boundary, const Rule& rule, Point origin) {
    const auto n = static_cast<int>(rule.points.size());
    for (const Shape shape : discretisation.shapes()) {
      const PartBlock& block = discretisation.part().blocks[shape];
      const Geometry geometry = discretisation.geometry_at(shape, {}, rule.points);
      const std::vector<int> rows = probe.add_rows(
          discretisation.reference(shape).basis.values(points_on_faces(shape, rule.points)));
      for (int element = 0; element < block.size(); ++element) {
        const ElementNodes nodes = block.nodes_of(element);
        for (int face = 0; face < face_count(shape); ++face) {
          if (block.elements[element].links[face].boundary != boundary) continue;
          const std::vector<Point> normals = geometry.normals(nodes, face);
          for (int i = 0; i < n; ++i) {
            probe.add_point(shape, element, rows[face * n + i]);
            points.push_back({rule.weights[i] * normals[i],
                              geometry.face_position(nodes, face * n + i) - origin});
          }
        }
      }
    }
  }

  ProbePlan probe;
  std::vector<SurfacePoint> points;
};

Surface::Surface(Device& device, const Discretisation& discretisation, int boundary,
                 const Rule& rule, Point origin)
    : Surface(device, discretisation.dimensions(), Plan(discretisation, boundary, rule, origin)) {}

Surface::Surface(Device& device, int dimensions, const Plan& plan)
    : dimensions_(dimensions),
      probe_(device, plan.probe),
      host_points_(plan.points),
      points_(device, plan.points) {}

}  // namespace squall
