#include "mesh/geometry.hpp"

namespace squall {

Point combine(const Matrix& matrix, int row, std::span<const Point> nodes) {
  Point sum{0, 0};
  for (int k = 1; k < matrix.columns(); ++k) sum = madd(matrix(row, k), nodes[k] - nodes[0], sum);
  return sum;
}

Geometry::Geometry(Shape shape, int order, int mesh_order, std::span<const Point> points,
                   std::span<const double> abscissae)
    : shape_(shape),
      mesh_order_(mesh_order),
      face_points_(static_cast<int>(abscissae.size())),
      can_curve_(order > 1 && mesh_order > 1),
      points_(points.begin(), points.end()) {
  const std::vector<Point> on_faces = points_on_faces(shape, abscissae);
  const NodalBasis map(shape_, mesh_order, lattice_points(shape_, mesh_order));
  to_points_ = map.values(points_);
  to_faces_ = map.values(on_faces);

  const int reduced_order = std::max(order, 1);
  const std::vector<Point> lattice = lattice_points(shape_, reduced_order);
  const NodalBasis reduced(shape_, reduced_order, lattice);
  const auto tangents = [&](std::span<const Point> at) -> Tangents {
    if (mesh_order <= reduced_order) {
      return {map.derivatives(at, xi_direction), map.derivatives(at, eta_direction)};
    }
    return {reduced.derivatives(at, xi_direction) * map.values(lattice),
            reduced.derivatives(at, eta_direction) * map.values(lattice)};
  };
  at_points_ = tangents(points_);
  at_faces_ = tangents(on_faces);
  at_lattice_ = tangents(lattice);
  lattice_to_points_ = reduced.values(points_);
}

StraightMap<double> Geometry::straight_map(const ElementNodes& nodes) const {
  const auto corner = [&](int k) { return nodes.points[lattice_corner(shape_, mesh_order_, k)]; };
  const Point bottom = corner(1) - corner(0);
  if (shape_ == Shape::tri) return {0.5 * bottom, 0.5 * (corner(2) - corner(0)), {0, 0}};
  const Point top = corner(2) - corner(3);
  const Point sides = (corner(3) - corner(0)) + (corner(2) - corner(1));
  return {0.25 * (top + bottom), 0.25 * sides, 0.25 * (top - bottom)};
}

Point Geometry::position(const ElementNodes& nodes, int point) const {
  return nodes.points[0] + combine(to_points_, point, nodes.points);
}

Point Geometry::face_position(const ElementNodes& nodes, int flux_point) const {
  return nodes.points[0] + combine(to_faces_, flux_point, nodes.points);
}

void Geometry::metrics(const ElementNodes& nodes, std::vector<PointMetric>& result) const {
  result.clear();
  if (!has_curved_metric(nodes)) {
    const StraightMap<double> map = straight_map(nodes);
    for (const auto& [xi, eta] : points_) {
      result.push_back(
          {metric_xi(map.along_eta(xi)), metric_eta(map.along_xi(eta)), map.jacobian(xi, eta)});
    }
    return;
  }

  const int points = static_cast<int>(points_.size());
  for (int point = 0; point < points; ++point) {
    result.push_back({metric_xi(combine(at_points_.along_eta, point, nodes.points)),
                      metric_eta(combine(at_points_.along_xi, point, nodes.points)), 0});
  }
  for (int k = 0; k < lattice_to_points_.columns(); ++k) {
    const double determinant = cross(combine(at_lattice_.along_xi, k, nodes.points),
                                     combine(at_lattice_.along_eta, k, nodes.points));
    for (int point = 0; point < points; ++point) {
      result[point].jacobian += lattice_to_points_(point, k) * determinant;
    }
  }
}

Point Geometry::normal(const ElementNodes& nodes, int flux_point) const {
  const int face = flux_point / face_points_;
  if (!has_curved_metric(nodes)) {
    const auto corner = [&](int k) {
      return nodes.points[lattice_corner(shape_, mesh_order_, k % face_count(shape_))];
    };
    return metric_xi(0.5 * (corner(face + 1) - corner(face)));
  }
  const Point n = face_normal(shape_, face);
  return n.x * metric_xi(combine(at_faces_.along_eta, flux_point, nodes.points)) +
         n.y * metric_eta(combine(at_faces_.along_xi, flux_point, nodes.points));
}

}  // namespace squall
