// Polynomial bases on the reference shapes.
#pragma once

#include <span>

#include "element/matrix.hpp"
#include "element/shape.hpp"

namespace squall {

// Evaluates the Jacobi polynomial P_n^(alpha, 0) by its three-term recurrence. With alpha = 0 it is
// the Legendre polynomial.
template <class T>
T jacobi(int n, int alpha, T x) {
  T previous = 1;
  T current = 0.5 * (double(alpha) + (alpha + 2.0) * x);
  for (int k = 2; k <= n; ++k) {
    const double c = 2 * k + alpha;
    const T next = ((c - 1) * (c * (c - 2) * x + double(alpha * alpha)) * current -
                    2.0 * (k + alpha - 1) * (k - 1) * c * previous) /
                   (2.0 * k * (k + alpha) * (c - 2));
    previous = current;
    current = next;
  }
  return n == 0 ? previous : current;
}

// A mode has a degree in each reference coordinate.
struct ModeDegrees {
  int i, j, k;

  int level() const { return std::max({i, j, k}); }
  int total() const { return i + j + k; }
};

// Returns the degrees of the orthonormal modes, sorted by their level.
std::vector<ModeDegrees> mode_degrees(Shape shape, int order);

// Returns the matrix that interpolates along a line from values at `nodes` to values at `points`.
Matrix line_interpolation(std::span<const double> nodes, std::span<const double> points);

// This is the Lagrange basis on a set of nodes. Its matrices have a row for each point asked for,
// and a column for each node.
class NodalBasis {
 public:
  NodalBasis(Shape shape, int order, std::span<const Point> nodes);

  Matrix values(std::span<const Point> points) const;
  Matrix derivatives(std::span<const Point> points, Point direction) const;

  // The Vandermonde matrix takes modal coefficients to nodal values; its inverse takes them back.
  const Matrix& from_modes() const { return vandermonde_; }
  const Matrix& to_modes() const { return inverse_vandermonde_; }
  Matrix modes_at(std::span<const Point> points) const;

  // Returns the integral of each basis function over the reference shape.
  std::vector<double> integrals() const;

  // Returns the matrix from values at quadrature points to their L2 projection at the nodes.
  Matrix projection(std::span<const Point> points, std::span<const double> weights) const;

  // Returns the inverse of M_ij = integral of l_i l_j over the reference shape.
  Matrix inverse_mass() const { return vandermonde_ * vandermonde_.transposed(); }

 private:
  Shape shape_;
  int order_;
  Matrix vandermonde_;  // V_ij = orthonormal mode j at node i
  Matrix inverse_vandermonde_;
};

// Says whether values at the nodes determine a polynomial of the order, with digits to spare.
bool can_interpolate(Shape shape, int order, std::span<const Point> nodes);

}  // namespace squall
