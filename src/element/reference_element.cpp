#include "element/reference_element.hpp"

#include <algorithm>

namespace squall {
namespace {

Matrix lifting_matrix(const ReferenceElement& element, const Rule& rule) {
  const int n = element.face_points();
  const std::vector<double> abscissae = rule.abscissae();
  const Matrix face_basis = line_interpolation(element.face_abscissae, abscissae);
  const Matrix weighted(element.flux_points.size(), element.flux_points.size(), [&](int q, int f) {
    return q / n == f / n ? rule.weights[q % n] * face_basis(q % n, f % n) : 0;
  });
  const Matrix volume_basis = element.basis.values(points_on_faces(element.shape, abscissae));
  return element.basis.inverse_mass() * (volume_basis.transposed() * weighted);
}

Matrix corrected_derivative(const ReferenceElement& element, Point direction) {
  const std::size_t points = element.solution_points.size();
  const Matrix normal_traces(element.flux_points.size(), points, [&](int f, int j) {
    const Point normal = face_normal(element.shape, f / element.face_points());
    return dot(normal, direction) * element.extrapolate(f, j);
  });
  const Matrix derivative = element.basis.derivatives(element.solution_points, direction);
  const Matrix correction = element.lift * normal_traces;
  return {points, points, [&](int i, int j) { return derivative(i, j) - correction(i, j); }};
}

Matrix divergence_matrix(const ReferenceElement& element) {
  const Matrix xi = corrected_derivative(element, xi_direction);
  const Matrix eta = corrected_derivative(element, eta_direction);
  const std::size_t points = element.solution_points.size();
  return {points, 2 * points,
          [&](int i, int j) { return j < xi.columns() ? xi(i, j) : eta(i, j - xi.columns()); }};
}

Matrix divergence_of_projection(const ReferenceElement& element, const Rule& rule) {
  const Matrix projection = element.basis.projection(rule.points, rule.weights);
  const int rows = projection.rows();
  const int columns = projection.columns();
  return element.divergence * Matrix(2 * rows, 2 * columns, [&](int row, int column) {
           return row / rows == column / columns ? projection(row % rows, column % columns) : 0;
         });
}

}  // namespace

std::vector<Point> points_on_faces(Shape shape, std::span<const double> abscissae) {
  std::vector<Point> points;
  for (int face = 0; face < face_count(shape); ++face) {
    for (const double s : abscissae) points.push_back(face_point(shape, face, s));
  }
  return points;
}

ReferenceElement::ReferenceElement(Shape shape, int order, const PointSet& solution,
                                   const PointSet& flux, const std::optional<Rule>& face_rule,
                                   const std::optional<Rule>& volume_rule)
    : shape(shape),
      order(order),
      quadrature_family(solution.family),
      listed_weights(solution.rule.weights),
      has_listed_points(solution.is_listed),
      has_symmetric_lines(is_tensor_product(shape) && !solution.is_listed && !flux.is_listed &&
                          !face_rule),
      solution_points(solution.rule.points),
      face_abscissae(face_rule.value_or(flux.rule).abscissae()),
      flux_points(points_on_faces(shape, face_abscissae)),
      volume_rule(volume_rule.value_or(Rule{})),
      basis(shape, order, solution_points),
      extrapolate(basis.values(flux_points)),
      lift(lifting_matrix(*this,
                          face_rule.value_or(line_rule(PointFamily::gauss_legendre, order + 1)))),
      divergence(divergence_matrix(*this)),
      interpolate(volume_rule ? basis.values(volume_rule->points) : Matrix()),
      volume_divergence(volume_rule ? divergence_of_projection(*this, *volume_rule) : divergence) {}

Matrix highest_modes_last(const ReferenceElement& element) {
  const std::vector<std::array<int, 2>> degrees = mode_degrees(element.shape, element.order);
  std::vector<int> modes(degrees.size());
  std::iota(modes.begin(), modes.end(), 0);
  std::stable_partition(modes.begin(), modes.end(), [&](int mode) {
    const auto [i, j] = degrees[mode];
    return (is_tensor_product(element.shape) ? std::max(i, j) : i + j) < element.order;
  });
  return {modes.size(), modes.size(),
          [&](int row, int point) { return element.basis.to_modes()(modes[row], point); }};
}

}  // namespace squall
