#include "element/polynomials.hpp"

#include <algorithm>
#include <complex>
#include <optional>

namespace squall {
namespace {

using Complex = std::complex<double>;

// The imaginary part of f(x + i h) is h f'(x), with no cancellation (Squire and Trapp, 1998).
constexpr double complex_step = 1e-100;

// Returns P_i(a) b^i, with the collapsed coordinate a = 2 (1 + xi)/(1 - eta) - 1 and with b = (1 -
// eta)/2. Legendre's recurrence in a b and b^2 has no singularity at the vertex eta = 1.
Complex collapsed_legendre(int i, Complex xi, Complex eta) {
  const Complex b = 0.5 * (1.0 - eta);
  const Complex ab = 1.0 + xi - b;
  Complex previous = 0;
  Complex current = 1;
  for (int k = 0; k < i; ++k) {
    const Complex next = ((2.0 * k + 1) * ab * current - double(k) * b * b * previous) / (k + 1.0);
    previous = current;
    current = next;
  }
  return current;
}

Complex orthonormal_mode(Shape shape, ModeDegrees degrees, Complex xi, Complex eta, Complex zeta) {
  const auto [i, j, k] = degrees;
  if (shape == Shape::tri) {
    return std::sqrt((i + 0.5) * (i + j + 1)) * collapsed_legendre(i, xi, eta) *
           jacobi(j, 2 * i + 1, eta);
  }
  const Complex plane = std::sqrt((i + 0.5) * (j + 0.5)) * jacobi(i, 0, xi) * jacobi(j, 0, eta);
  return shape == Shape::hex ? std::sqrt(k + 0.5) * plane * jacobi(k, 0, zeta) : plane;
}

// Evaluates every mode, or its derivative along `direction`, at each point.
Matrix modes(Shape shape, int order, std::span<const Point> points,
             std::optional<Point> direction = {}) {
  const std::vector<ModeDegrees> degrees = mode_degrees(shape, order);
  const Point step = complex_step * direction.value_or(Point{0, 0});
  return {points.size(), degrees.size(), [&](int row, int mode) {
            const Complex value =
                orthonormal_mode(shape, degrees[mode], {points[row].x, step.x},
                                 {points[row].y, step.y}, {points[row].z, step.z});
            return direction ? value.imag() / complex_step : value.real();
          }};
}

}  // namespace

std::vector<ModeDegrees> mode_degrees(Shape shape, int order) {
  std::vector<ModeDegrees> degrees;
  for (int k = 0; k <= (dimensions_of(shape) == 3 ? order : 0); ++k) {
    for (int j = 0; j <= order; ++j) {
      for (int i = 0; i <= (is_tensor_product(shape) ? order : order - j); ++i)
        degrees.push_back({i, j, k});
    }
  }
  std::ranges::stable_sort(degrees, {}, &ModeDegrees::level);
  return degrees;
}

Matrix line_interpolation(std::span<const double> nodes, std::span<const double> points) {
  return {points.size(), nodes.size(), [&](int row, int i) {
            double product = 1;
            for (int j = 0; j < std::ssize(nodes); ++j) {
              if (j != i) product *= (points[row] - nodes[j]) / (nodes[i] - nodes[j]);
            }
            return product;
          }};
}

NodalBasis::NodalBasis(Shape shape, int order, std::span<const Point> nodes)
    : shape_(shape),
      order_(order),
      vandermonde_(modes(shape, order, nodes)),
      inverse_vandermonde_(vandermonde_.inverse()) {}

std::vector<double> NodalBasis::integrals() const {
  std::vector<double> integrals(inverse_vandermonde_.columns());
  for (int i = 0; i < std::ssize(integrals); ++i)
    integrals[i] = inverse_vandermonde_(0, i) / vandermonde_(0, 0);
  return integrals;
}

Matrix NodalBasis::projection(std::span<const Point> points,
                              std::span<const double> weights) const {
  const Matrix at_points = modes_at(points);
  return vandermonde_ * Matrix(at_points.columns(), points.size(), [&](int mode, int point) {
           return weights[point] * at_points(point, mode);
         });
}

Matrix NodalBasis::modes_at(std::span<const Point> points) const {
  return modes(shape_, order_, points);
}

Matrix NodalBasis::values(std::span<const Point> points) const {
  return modes_at(points) * inverse_vandermonde_;
}

Matrix NodalBasis::derivatives(std::span<const Point> points, Point direction) const {
  return modes(shape_, order_, points, direction) * inverse_vandermonde_;
}

bool can_interpolate(Shape shape, int order, std::span<const Point> nodes) {
  if (std::ssize(nodes) != point_count(shape, order)) return false;
  const NodalBasis basis(shape, order, nodes);
  const std::vector<double>& inverse = basis.to_modes().values();
  return std::all_of(inverse.begin(), inverse.end(), [](double x) { return std::abs(x) < 1e8; });
}

}  // namespace squall
