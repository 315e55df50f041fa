#include "analysis/surface.hpp"

namespace squall {

struct Surface::Plan {
  Plan(const Discretisation& discretisation, int boundary, const Rule& rule, Point origin) {
    const std::vector<double> abscissae = rule.abscissae();
    const auto n = static_cast<int>(abscissae.size());
    for (const Shape shape : discretisation.shapes()) {
      const PartBlock& block = discretisation.part().blocks[shape];
      const Geometry geometry = discretisation.geometry_at(shape, {}, abscissae);
      const std::vector<int> rows = probe.add_rows(
          discretisation.reference(shape).basis.values(points_on_faces(shape, abscissae)));
      for (int element = 0; element < block.size(); ++element) {
        for (int point = 0; point < face_count(shape) * n; ++point) {
          if (block.elements[element].links[point / n].boundary != boundary) continue;
          probe.add_point(shape, element, rows[point]);
          points.push_back(
              {rule.weights[point % n] * geometry.normal(block.nodes_of(element), point),
               geometry.face_position(block.nodes_of(element), point) - origin});
        }
      }
    }
  }

  ProbePlan probe;
  std::vector<SurfacePoint> points;
};

Surface::Surface(Device& device, const Discretisation& discretisation, int boundary,
                 const Rule& rule, Point origin)
    : Surface(device, Plan(discretisation, boundary, rule, origin)) {}

Surface::Surface(Device& device, const Plan& plan)
    : probe_(device, plan.probe), host_points_(plan.points), points_(device, plan.points) {}

}  // namespace squall
