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
std::vector<double> quad_table(const ReferenceElement& element) {
  const int n = element.face_points();
  const QuadOperators op{n};
  const std::vector<double> row = row_abscissae(element);
  const Matrix near_end = line_interpolation(row, std::array{-1.0});
  const Matrix to_flux_points = line_interpolation(row, element.face_abscissae);
  const Matrix from_flux_points = line_interpolation(element.face_abscissae, row);

  std::vector<double> table(op.size());
  for (int i = 0; i < n; ++i) {
    table[op.abscissa(i)] = row[i];
    table[op.extrapolate(i)] = near_end(0, i);
    for (int j = 0; j < n; ++j) {
      table[op.lift(i)] += element.lift(i, 3 * n + j);  // This lifts a uniform flux at xi = -1.
      table[op.divergence(i, j)] = element.divergence(i, j);
      table[op.to_flux_point(i, j)] = to_flux_points(i, j);
      table[op.from_flux_point(i, j)] = from_flux_points(i, j);
    }
  }
  return table;
}

std::vector<double> tri_table(const ReferenceElement& element) {
  const TriOperators op{element.face_points()};
  std::vector<double> table(op.size());
  for (int i = 0; i < op.points(); ++i) {
    for (int j = 0; j < op.flux_points(); ++j) {
      table[op.extrapolate(j, i)] = element.extrapolate(j, i);
      table[op.lift(i, j)] = element.lift(i, j);
    }
    for (int j = 0; j < 2 * op.points(); ++j) table[op.divergence(i, j)] = element.divergence(i, j);
  }
  return table;
}

}  // namespace

std::vector<double> operator_table(const ReferenceElement& element) {
  return element.shape == Shape::quad ? quad_table(element) : tri_table(element);
}

bool flux_points_aligned(const ReferenceElement& element) {
  return element.shape == Shape::quad && row_abscissae(element) == element.face_abscissae;
}

}  // namespace squall
