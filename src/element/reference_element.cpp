#include "element/reference_element.hpp"

#include <algorithm>

namespace squall {
namespace {

std::vector<int> facing_table(std::span<const Point> on_face, int dimensions) {
  std::vector<int> table;
  for (Orientation turn; turn.bits < Orientation::count(dimensions); ++turn.bits) {
    for (Point image : on_face) {
      turn.apply(image.x, image.y, 0.0);
      const auto nearest =
          std::ranges::min_element(on_face, {}, [&](Point other) { return length(other - image); });
      table.push_back(static_cast<int>(nearest - on_face.begin()));
    }
  }
  return table;
}

// Returns the matrix from the flux points of a face to the points of Gauss's rule there.
Matrix face_interpolation(const ReferenceElement& element, const Rule& gauss) {
  if (dimensions_of(element.shape) == 3)
    return NodalBasis(Shape::quad, element.order, element.face_coordinates).values(gauss.points);
  return line_interpolation(Rule{element.face_coordinates, {}}.abscissae(), gauss.abscissae());
}

Matrix lifting_matrix(const ReferenceElement& element, const std::optional<Rule>& face_rule) {
  const int n = element.face_points();
  const Rule rule = face_rule ? *face_rule
                              : choose_rule(face_domain(dimensions_of(element.shape)),
                                            {.family = PointFamily::gauss_legendre, .points = n})
                                    .value();
  const Matrix face_basis = face_rule ? Matrix(n, n, [](int i, int j) { return i == j ? 1 : 0; })
                                      : face_interpolation(element, rule);
  const Matrix weighted(element.flux_points.size(), element.flux_points.size(), [&](int q, int f) {
    return q / n == f / n ? rule.weights[q % n] * face_basis(q % n, f % n) : 0;
  });
  const Matrix volume_basis = element.basis.values(points_on_faces(element.shape, rule.points));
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
  std::vector<Matrix> along(dimensions_of(element.shape));
  for (int axis = 0; axis < std::ssize(along); ++axis)
    along[axis] = corrected_derivative(element, unit_vector(axis));
  const int points = element.point_count();
  return Matrix(points, along.size() * points,
                [&](int i, int j) { return along[j / points](i, j % points); });
}

Matrix divergence_of_projection(const ReferenceElement& element, const Rule& rule) {
  const Matrix projection = element.basis.projection(rule.points, rule.weights);
  const int rows = projection.rows();
  const int columns = projection.columns();
  const int axes = dimensions_of(element.shape);
  return element.divergence * Matrix(axes * rows, axes * columns, [&](int row, int column) {
           return row / rows == column / columns ? projection(row % rows, column % columns) : 0;
         });
}

}  // namespace

std::vector<Point> points_on_faces(Shape shape, std::span<const Point> on_face) {
  std::vector<Point> points;
  for (int face = 0; face < face_count(shape); ++face) {
    for (const Point& at : on_face) points.push_back(face_point(shape, face, at));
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
      face_coordinates(face_rule.value_or(flux.rule).points),
      facing_points(facing_table(face_coordinates, dimensions_of(shape))),
      flux_points(points_on_faces(shape, face_coordinates)),
      volume_rule(volume_rule.value_or(Rule{})),
      basis(shape, order, solution_points),
      extrapolate(basis.values(flux_points)),
      lift(lifting_matrix(*this, face_rule)),
      divergence(divergence_matrix(*this)),
      interpolate(volume_rule ? basis.values(volume_rule->points) : Matrix()),
      volume_divergence(volume_rule ? divergence_of_projection(*this, *volume_rule) : divergence) {}

Matrix highest_modes_last(const ReferenceElement& element) {
  const std::vector<ModeDegrees> degrees = mode_degrees(element.shape, element.order);
  std::vector<int> modes(degrees.size());
  std::iota(modes.begin(), modes.end(), 0);
  std::stable_partition(modes.begin(), modes.end(), [&](int mode) {
    const ModeDegrees of_mode = degrees[mode];
    return (is_tensor_product(element.shape) ? of_mode.level() : of_mode.total()) < element.order;
  });
  return {modes.size(), modes.size(),
          [&](int row, int point) { return element.basis.to_modes()(modes[row], point); }};
}

}  // namespace squall
