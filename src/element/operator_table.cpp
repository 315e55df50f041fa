#include "element/operator_table.hpp"

#include "kernels/patch/operators.hpp"

namespace squall {
namespace {

std::vector<double> row_abscissae(const ReferenceElement& element) {
  std::vector<double> row(element.face_points());
  for (std::size_t i = 0; i < row.size(); ++i) row[i] = element.solution_points[i].x;
  return row;
}

// A quadrilateral's operators are tensor products, so its first row of points has them all.
std::vector<double> line_table(const ReferenceElement& element) {
  const int n = element.face_points();
  const QuadOperators op{n};
  const std::vector<double> row = row_abscissae(element);
  const Matrix near_end = line_interpolation(row, std::array{-1.0});
  const Matrix to_flux_points = line_interpolation(row, element.face_abscissae);
  const Matrix from_flux_points = line_interpolation(element.face_abscissae, row);

  // The modes are orthonormal, so those of a line are the projections on Legendre's polynomials.
  const Rule gauss = line_rule(PointFamily::gauss_legendre, n);
  const Matrix to_modes = Matrix(n, n,
                                 [&](int mode, int q) {
                                   return gauss.weights[q] * std::sqrt((2 * mode + 1) * 0.5) *
                                          jacobi(mode, 0, gauss.points[q].x);
                                 }) *
                          line_interpolation(row, gauss.abscissae());

  std::vector<double> table(op.size());
  for (int i = 0; i < n; ++i) {
    table[op.abscissa(i)] = row[i];
    table[op.extrapolate(i)] = near_end(0, i);
    for (int j = 0; j < n; ++j) {
      table[op.lift(i)] += element.lift(i, 3 * n + j);  // This lifts a uniform flux at xi = -1.
      table[op.divergence(i, j)] = element.divergence(i, j);
      table[op.to_flux_point(i, j)] = to_flux_points(i, j);
      table[op.from_flux_point(i, j)] = from_flux_points(i, j);
      table[op.to_mode(i, j)] = to_modes(i, j);
    }
  }
  return table;
}

std::vector<double> dense_table(const ReferenceElement& element, DenseOperators op) {
  std::vector<double> table(op.size());
  const auto fill = [&](DenseMatrix matrix, const auto& entry) {
    for (int row = 0; row < matrix.stored_rows(); ++row) {
      for (int column = 0; column < matrix.columns; ++column)
        table[matrix.entry(row, column)] = entry(std::min(row, matrix.rows - 1), column);
    }
  };
  fill(op.extrapolate(), element.extrapolate);
  fill(op.interpolate(), element.interpolate);
  fill(op.lift(), element.lift);
  fill(op.to_modes(), highest_modes_last(element));
  const ElementForm& form = op.form;
  const int n = form.face_points;
  for (const int axis : {0, 1}) {
    fill(op.divergence(axis), [&](int to, int from) {
      return element.volume_divergence(to, axis * form.volume_points() + from);
    });
    fill(op.lift_along(axis), [&](int to, int from) {
      return from < n ? -element.lift(to, form.entry_face(axis) * n + from)
                      : element.lift(to, form.exit_face(axis) * n + from - n);
    });
    fill(op.derivative(axis),
         [&](int to, int from) { return element.divergence(to, axis * form.points() + from); });
  }
  for (int i = 0; i < form.points() + form.rule_points; ++i) {
    const Point at =
        i < form.points() ? element.solution_points[i] : element.rule_points[i - form.points()];
    table[op.position(i)] = at.x;
    table[op.position(i) + 1] = at.y;
  }
  return table;
}

OperatorKind operator_kind(const ReferenceElement& element) {
  if (!element.has_line_operators) return OperatorKind::dense;
  return row_abscissae(element) == element.face_abscissae ? OperatorKind::aligned_lines
                                                          : OperatorKind::lines;
}

}  // namespace

ElementForm form_of(const ReferenceElement& element) {
  return {face_count(element.shape), element.order, element.face_points(),
          static_cast<int>(element.rule_points.size()), operator_kind(element)};
}

std::vector<double> operator_table(const ReferenceElement& element, bool is_tiled) {
  return element.has_line_operators ? line_table(element)
                                    : dense_table(element, {form_of(element), is_tiled});
}

}  // namespace squall
