#include "mesh/geometry.hpp"

#include "mesh/curl_metrics.hpp"

namespace squall {
namespace {

Tensor<double, 3> plane_rows(Point along_xi, Point along_eta) {
  return {Point(metric_xi(vec_cast<double, 2>(along_eta))),
          Point(metric_eta(vec_cast<double, 2>(along_xi))), Point()};
}

Tensor<double, 3> interpolated_rows(const Matrix& weights, int point,
                                    const std::vector<PointMetric>& lattice) {
  return make_vec<3>([&](int row) {
    Vec3<double> sum{};
    for (int k = 0; k < weights.columns(); ++k)
      sum = madd(weights(point, k), lattice[k].rows[row], sum);
    return sum;
  });
}

}  // namespace

Point combine(const Matrix& matrix, int row, std::span<const Point> nodes) {
  Point sum{0, 0};
  for (int k = 1; k < matrix.columns(); ++k) sum = madd(matrix(row, k), nodes[k] - nodes[0], sum);
  return sum;
}

TrilinearMap<double> trilinear_map(const std::array<Point, 8>& corners) {
  TrilinearMap<double> map{};
  for (int corner = 1; corner < 8; ++corner) {
    const std::array<int, 3> steps = corner_steps(Shape::hex, corner);
    for (int axes = 1; axes < 8; ++axes) {
      double weight = 0.125;
      for (int axis = 0; axis < 3; ++axis) weight *= (axes >> axis & 1) > steps[axis] ? -1 : 1;
      map.terms[axes - 1] = madd(weight, corners[corner] - corners[0], map.terms[axes - 1]);
    }
  }
  return map;
}

Geometry::Geometry(Shape shape, int order, int mesh_order, std::span<const Point> points,
                   std::span<const Point> on_face)
    : shape_(shape),
      mesh_order_(mesh_order),
      reduced_order_(std::max(order, 1)),
      is_always_curved_(shape == Shape::hex && order < 2),
      points_(points.begin(), points.end()),
      on_face_(on_face.begin(), on_face.end()) {
  const std::vector<Point> on_faces = points_on_faces(shape, on_face);
  const NodalBasis map(shape_, mesh_order, lattice_points(shape_, mesh_order));
  to_points_ = map.values(points_);
  to_faces_ = map.values(on_faces);
  if (!can_curve()) return;

  const std::vector<Point> lattice = lattice_points(shape_, reduced_order_);
  const NodalBasis reduced(shape_, reduced_order_, lattice);
  lattice_to_points_ = reduced.values(points_);
  if (shape == Shape::hex) {
    const std::size_t n = reduced_order_ + 1;
    to_lattice_ = map.values(lattice);
    lattice_to_faces_ = reduced.values(on_faces);
    line_derivative_ = {n, n, reduced.derivatives(std::span(lattice).first(n), unit_vector(0))};
    return;
  }
  const auto tangents = [&](std::span<const Point> at) -> Tangents {
    if (mesh_order <= reduced_order_)
      return {map.derivatives(at, unit_vector(0)), map.derivatives(at, unit_vector(1))};
    return {reduced.derivatives(at, unit_vector(0)) * map.values(lattice),
            reduced.derivatives(at, unit_vector(1)) * map.values(lattice)};
  };
  at_points_ = tangents(points_);
  at_faces_ = tangents(on_faces);
  at_lattice_ = tangents(lattice);
}

Tensor<double, 3> Geometry::Tangents::rows(std::span<const Point> nodes, int point) const {
  return plane_rows(combine(along_xi, point, nodes), combine(along_eta, point, nodes));
}

TrilinearMap<double> Geometry::trilinear_map(const ElementNodes& nodes) const {
  std::array<Point, 8> corners;
  for (int k = 0; k < 8; ++k) corners[k] = nodes.points[lattice_corner(shape_, mesh_order_, k)];
  return squall::trilinear_map(corners);
}

StraightMap<double> Geometry::straight_map(const ElementNodes& nodes) const {
  const auto corner = [&](int k) {
    return vec_cast<double, 2>(nodes.points[lattice_corner(shape_, mesh_order_, k)]);
  };
  const Vec2<double> bottom = corner(1) - corner(0);
  if (shape_ == Shape::tri) return {0.5 * bottom, 0.5 * (corner(2) - corner(0)), {0, 0}};
  const Vec2<double> top = corner(2) - corner(3);
  const Vec2<double> sides = (corner(3) - corner(0)) + (corner(2) - corner(1));
  return {0.25 * (top + bottom), 0.25 * sides, 0.25 * (top - bottom)};
}

Point Geometry::position(const ElementNodes& nodes, int point) const {
  return nodes.points[0] + combine(to_points_, point, nodes.points);
}

Point Geometry::face_position(const ElementNodes& nodes, int flux_point) const {
  return nodes.points[0] + combine(to_faces_, flux_point, nodes.points);
}

std::vector<PointMetric> Geometry::on_lattice(const ElementNodes& nodes) const {
  if (shape_ == Shape::hex) {
    std::vector<Point> positions(to_lattice_.rows());
    for (int k = 0; k < to_lattice_.rows(); ++k)
      positions[k] = combine(to_lattice_, k, nodes.points);
    return curl_metrics(positions, line_derivative_);
  }
  std::vector<PointMetric> lattice(lattice_to_points_.columns());
  for (int k = 0; k < std::ssize(lattice); ++k) {
    const Tensor<double, 3> rows = at_lattice_.rows(nodes.points, k);
    lattice[k] = {rows, cross(rows.x, rows.y).z};
  }
  return lattice;
}

void Geometry::straight_metrics(const ElementNodes& nodes, std::vector<PointMetric>& result) const {
  if (shape_ == Shape::hex) {
    const TrilinearMap<double> map = trilinear_map(nodes);
    for (const Point& point : points_) {
      const Tensor<double, 3> along = map.derivatives(point);
      const Tensor<double, 3> rows = metric_rows(along);
      result.push_back({rows, dot(along.x, rows.x)});
    }
    return;
  }
  const StraightMap<double> map = straight_map(nodes);
  for (const auto& [xi, eta, zeta] : points_)
    result.push_back({plane_rows(map.along_xi(eta), map.along_eta(xi)), map.jacobian(xi, eta)});
}

void Geometry::metrics(const ElementNodes& nodes, std::vector<PointMetric>& result) const {
  result.clear();
  if (!has_curved_metric(nodes)) return straight_metrics(nodes, result);
  const std::vector<PointMetric> lattice = on_lattice(nodes);
  for (int point = 0; point < std::ssize(points_); ++point) {
    double jacobian = 0;
    for (int k = 0; k < std::ssize(lattice); ++k)
      jacobian += lattice_to_points_(point, k) * lattice[k].jacobian;
    result.push_back({shape_ == Shape::hex ? interpolated_rows(lattice_to_points_, point, lattice)
                                           : at_points_.rows(nodes.points, point),
                      jacobian});
  }
}

std::vector<Point> Geometry::normals(const ElementNodes& nodes, int face) const {
  const auto count = static_cast<int>(on_face_.size());
  std::vector<Point> result(count);
  if (!has_curved_metric(nodes)) {
    const LinearNormal<double> normal = straight_normal(nodes, face);
    for (int i = 0; i < count; ++i) result[i] = normal.at(on_face_[i].x, on_face_[i].y);
    return result;
  }
  const bool is_hex = shape_ == Shape::hex;
  const std::vector<PointMetric> lattice = is_hex ? on_lattice(nodes) : std::vector<PointMetric>();
  for (int i = 0; i < count; ++i) {
    result[i] = dot(face_normal(shape_, face),
                    is_hex ? interpolated_rows(lattice_to_faces_, face * count + i, lattice)
                           : at_faces_.rows(nodes.points, face * count + i));
  }
  return result;
}

// On the bilinear face x0 + a s + b t + c s t, the normal is (a + c t) cross (b + c s).
LinearNormal<double> Geometry::straight_normal(const ElementNodes& nodes, int face) const {
  const auto corner = [&](int k) {
    return nodes.points[lattice_corner(shape_, mesh_order_, face_ring(shape_, face)[k])];
  };
  if (shape_ != Shape::hex)
    return {Point(metric_xi(vec_cast<double, 2>(0.5 * (corner(1) - corner(0))))), {}, {}};
  Point a;
  Point b;
  Point c;
  for (int k = 1; k < 4; ++k) {
    const auto [s, t, unused] = corner_on_face(shape_, face, k);
    const Point quarter = 0.25 * (corner(k) - corner(0));
    a = madd(s, quarter, a);
    b = madd(t, quarter, b);
    c = madd(s * t, quarter, c);
  }
  const double sense = row_of(shape_).faces[face].handedness();
  return {sense * cross(a, b), sense * cross(a, c), sense * cross(c, b)};
}

}  // namespace squall
