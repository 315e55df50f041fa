// The families of solution and flux points, in the order in which PyFR stores them.
#pragma once

#include <span>
#include <vector>

#include "element/shape.hpp"

namespace squall {

// The Gauss families are for lines and their products; Williams-Shunn and alpha-opt for triangles.
// Witherden-Vincent is for quadrature in a plane, and gives solution points only for triangles
// of a few orders.
enum class PointFamily {
  gauss_legendre,
  gauss_legendre_lobatto,
  williams_shunn,
  alpha_opt,
  witherden_vincent
};

inline constexpr int max_order = 8;

constexpr PointFamily usual_family(Shape shape) {
  return is_tensor_product(shape) ? PointFamily::gauss_legendre : PointFamily::williams_shunn;
}

// Families with points at the corners have no set of one point.
constexpr int min_order(PointFamily family) {
  return family == PointFamily::gauss_legendre || family == PointFamily::williams_shunn ? 0 : 1;
}

// Returns order + 1 points on [-1, 1], ascending, and symmetric to the last bit.
std::vector<double> line_points(PointFamily family, int order);

// Returns the quadrature weights of line_points.
std::vector<double> line_weights(PointFamily family, int order);

std::vector<Point> solution_points(Shape shape, PointFamily family, int order);

// Returns the points of every order, one set after another, from the family's lowest order up.
std::span<const Point> triangle_table(PointFamily family);
std::span<const double> williams_shunn_weights();

}  // namespace squall
