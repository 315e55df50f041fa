#include "element/operator_table.hpp"

#include "kernels/hex/lines.hpp"
#include "kernels/patch/operators.hpp"

namespace squall {
namespace {

std::vector<double> first_abscissae(std::span<const Point> points, int count) {
  std::vector<double> row(count);
  for (int i = 0; i < count; ++i) row[i] = points[i].x;
  return row;
}

std::vector<double> row_abscissae(const ReferenceElement& element) {
  return first_abscissae(element.solution_points, element.order + 1);
}

std::vector<double> face_abscissae(const ReferenceElement& element) {
  return first_abscissae(element.face_coordinates, element.order + 1);
}

// Returns the line rule of which the volume rule is a power, with xi running fastest, if there is
// one.
std::optional<Rule> line_factor(const ReferenceElement& element) {
  const Rule& rule = element.volume_rule;
  const bool is_solid = element.shape == Shape::hex;
  const auto root = [&](double x) { return is_solid ? std::cbrt(x) : std::sqrt(x); };
  const auto count = static_cast<int>(rule.points.size());
  const auto q = static_cast<int>(std::lround(root(count)));
  const int diagonal_step = is_solid ? 1 + q + q * q : 1 + q;
  if (q * q * (is_solid ? q : 1) != count) return std::nullopt;
  Rule line;
  for (int i = 0; i < q; ++i) {
    line.points.emplace_back(rule.points[i].x, 0);
    line.weights.push_back(root(rule.weights[i * diagonal_step]));
  }
  // A product of three cube roots carries more round-off than one of two square roots.
  const double tolerance = is_solid ? 1e-14 : 1e-15;
  for (int i = 0; i < count; ++i) {
    const auto [xi, eta, zeta] = HexPoint::numbered(i, q);
    const Point point{line.points[xi].x, line.points[eta].x, is_solid ? line.points[zeta].x : 0};
    const double weight =
        line.weights[xi] * line.weights[eta] * (is_solid ? line.weights[zeta] : 1);
    if (!(length(point - rule.points[i]) + std::abs(weight - rule.weights[i]) < tolerance))
      return std::nullopt;
  }
  return line;
}

// Returns the values of Legendre's orthonormal polynomials, with a row for each abscissa.
Matrix legendre_modes(std::span<const double> abscissae, int count) {
  return {abscissae.size(), static_cast<std::size_t>(count), [&](int point, int mode) {
            return std::sqrt(mode + 0.5) * jacobi(mode, 0, abscissae[point]);
          }};
}

// The operators are tensor products, so the first row of points has them all.
std::vector<double> line_table(const ReferenceElement& element) {
  const int n = element.order + 1;
  const Rule rule = line_factor(element).value();
  const QuadOperators op{n, static_cast<int>(rule.points.size())};
  const std::vector<double> row = row_abscissae(element);
  const Matrix near_end = line_interpolation(row, std::array{-1.0});
  const Matrix to_flux_points = line_interpolation(row, face_abscissae(element));
  const Matrix from_flux_points = line_interpolation(face_abscissae(element), row);

  const Matrix from_modes = legendre_modes(row, n);
  const Matrix to_modes = from_modes.inverse();
  const Matrix to_rule = line_interpolation(row, rule.abscissae());
  const Matrix from_rule = from_modes * legendre_modes(rule.abscissae(), n).transposed();

  std::vector<double> table(op.size());
  const int entry_face = element.shape == Shape::hex ? 4 : 3;  // This face is at xi = -1.
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < element.face_points(); ++j)
      table[op.lift(i)] += element.lift(i, entry_face * element.face_points() + j);
    table[op.abscissa(i)] = row[i];
    table[op.extrapolate(i)] = near_end(0, i);
    for (int j = 0; j < n; ++j) {
      table[op.divergence(i, j)] = element.divergence(i, j);
      table[op.to_flux_point(i, j)] = to_flux_points(i, j);
      table[op.from_flux_point(i, j)] = from_flux_points(i, j);
      table[op.to_mode(i, j)] = to_modes(i, j);
    }
    for (int k = 0; k < op.q; ++k) {
      table[op.rule_abscissa(k)] = rule.points[k].x;
      table[op.to_rule(k, i)] = to_rule(k, i);
      table[op.from_rule(i, k)] = from_rule(i, k) * rule.weights[k];
      for (int j = 0; j < n; ++j)
        table[op.rule_divergence(i, k)] +=
            element.divergence(i, j) * from_rule(j, k) * rule.weights[k];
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
    const Point at = i < form.points() ? element.solution_points[i]
                                       : element.volume_rule.points[i - form.points()];
    table[op.position(i)] = at.x;
    table[op.position(i) + 1] = at.y;
  }
  return table;
}

// A GPU takes every plane rule as dense, since its tensor cores make the extra arithmetic cheap.
OperatorKind operator_kind(const ReferenceElement& element, bool for_gpu) {
  const bool takes_lines = !for_gpu || element.shape == Shape::hex;
  const std::optional<Rule> rule = line_factor(element);
  const auto suits = [&](std::ptrdiff_t points) {
    return points == 0 || (takes_lines && points > element.order && points <= max_face_points);
  };
  if (!element.has_symmetric_lines || !rule || !suits(std::ssize(rule->points)))
    return OperatorKind::dense;
  return row_abscissae(element) == face_abscissae(element) ? OperatorKind::aligned_lines
                                                           : OperatorKind::lines;
}

}  // namespace

ElementForm form_of(const ReferenceElement& element, bool for_gpu) {
  return {face_count(element.shape), element.order, element.face_points(),
          static_cast<int>(element.volume_rule.points.size()), operator_kind(element, for_gpu)};
}

std::vector<double> operator_table(const ReferenceElement& element, bool for_gpu) {
  const ElementForm form = form_of(element, for_gpu);
  return form.is_dense() ? dense_table(element, {form, for_gpu}) : line_table(element);
}

}  // namespace squall
