#include "element/point_sets.hpp"

#include <cmath>
#include <numbers>

#include "element/polynomials.hpp"

namespace squall {
namespace {

// Returns (1 - x^2) P_n'(x)/n.
double scaled_legendre_derivative(int n, double x) {
  return jacobi(n - 1, 0, x) - x * jacobi(n, 0, x);
}

// Finds root i of P_(order + 1) (Gauss) or (1 - x^2) P_order' (Lobatto) by Newton's method,
// starting from the matching Chebyshev point.
double line_point(PointFamily family, int order, int i) {
  const bool lobatto = family == PointFamily::gauss_legendre_lobatto;
  const int n = order + 1;
  double x = -std::cos(std::numbers::pi * (lobatto ? double(i) / order : (i + 0.75) / (n + 0.5)));
  for (int iteration = 0; iteration < 20; ++iteration) {
    x += lobatto ? scaled_legendre_derivative(order, x) / (n * jacobi(order, 0, x))
                 : (x * x - 1) * jacobi(n, 0, x) / (n * scaled_legendre_derivative(n, x));
  }
  return x;
}

}  // namespace

std::vector<double> line_points(PointFamily family, int order) {
  std::vector<double> points(order + 1);
  for (int i = 0; 2 * i < order; ++i) {
    points[i] = line_point(family, order, i);
    points[order - i] = -points[i];
  }
  return points;
}

std::vector<double> line_weights(PointFamily family, int order) {
  const int n = order + 1;
  std::vector<double> weights;
  for (const double x : line_points(family, order)) {
    weights.push_back(family == PointFamily::gauss_legendre
                          ? 2 * (1 - x * x) / std::pow(n * scaled_legendre_derivative(n, x), 2)
                          : 2 / (n * order * std::pow(jacobi(order, 0, x), 2)));
  }
  return weights;
}

std::vector<Point> solution_points(Shape shape, PointFamily family, int order) {
  if (shape == Shape::tri) {
    std::size_t first = 0;
    for (int k = min_order(family); k < order; ++k) first += point_count(shape, k);
    const auto points = triangle_table(family).subspan(first, point_count(shape, order));
    return {points.begin(), points.end()};
  }
  std::vector<Point> points;
  const std::vector<double> line = line_points(family, order);
  for (const double zeta : dimensions_of(shape) == 3 ? line : std::vector{0.0}) {
    for (const double eta : line) {
      for (const double xi : line) points.emplace_back(xi, eta, zeta);
    }
  }
  return points;
}

}  // namespace squall
