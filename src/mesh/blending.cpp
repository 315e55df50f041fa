#include "mesh/blending.hpp"

#include "element/polynomials.hpp"

namespace squall {
namespace {

// Computes the weight of each lattice node in the position at (a, b), where a and b are in [0, 1].
class Blend {
 public:
  Blend(Shape shape, int order)
      : shape_(shape), order_(order), weights_(point_count(shape, order)) {}

  // This is Gordon and Hall's transfinite interpolation.
  std::vector<double> on_quad(double a, double b) && {
    const std::array weights{(1 - a) * (1 - b), a * (1 - b), a * b, (1 - a) * b};
    const std::array along{a, b, 1 - a, 1 - b};
    for (int edge = 0; edge < 4; ++edge) {
      add_corner(edge, weights[edge]);
      add_bulge(edge, (edge + 1) % 4, along[edge], weights[edge] + weights[(edge + 1) % 4]);
    }
    return std::move(weights_);
  }

  // Each edge's bulge fades linearly towards the edges that run parallel to it.
  std::vector<double> on_hexahedron(Point reference) && {
    const std::array<double, 8> weights = corner_weights(shape_, reference);
    for (int corner = 0; corner < 8; ++corner) add_corner(corner, weights[corner]);
    for (const auto& [from, to] : edges_of(shape_)) {
      const double weight = weights[from] + weights[to];
      if (weight > 0) add_bulge(from, to, weights[to] / weight, weight);
    }
    return std::move(weights_);
  }

  // This is Szabo and Babuska's blending, in barycentric coordinates.
  std::vector<double> on_triangle(double a, double b) && {
    const std::array weights{1 - a - b, a, b};
    for (int edge = 0; edge < 3; ++edge) {
      const double from = weights[edge];
      const double to = weights[(edge + 1) % 3];
      const double s = 0.5 * (1 + to - from);
      add_corner(edge, from);
      if (from * to > 0) add_bulge(edge, (edge + 1) % 3, s, from * to / (s * (1 - s)));
    }
    return std::move(weights_);
  }

 private:
  void add_corner(int corner, double weight) {
    weights_[lattice_corner(shape_, order_, corner)] += weight;
  }

  // Adds the edge's offset from its chord, at the fraction s of the way from its first corner.
  void add_bulge(int from, int to, double s, double weight) {
    std::vector<double> abscissae(order_ + 1);
    for (int k = 0; k <= order_; ++k) abscissae[k] = static_cast<double>(k) / order_;
    const Matrix basis = line_interpolation(abscissae, std::array{s});
    for (int k = 0; k <= order_; ++k)
      weights_[lattice_on_edge(shape_, order_, {from, to}, k)] += weight * basis(0, k);
    add_corner(from, -weight * (1 - s));
    add_corner(to, -weight * s);
  }

  Shape shape_;
  int order_;
  std::vector<double> weights_;
};

}  // namespace

Matrix blend_from_edges(Shape shape, int order) {
  std::vector<std::vector<double>> rows;
  for (const Point& point : lattice_points(shape, order)) {
    const Point unit = 0.5 * (point + Point{1, 1});
    rows.push_back(shape == Shape::hex    ? Blend(shape, order).on_hexahedron(point)
                   : shape == Shape::quad ? Blend(shape, order).on_quad(unit.x, unit.y)
                                          : Blend(shape, order).on_triangle(unit.x, unit.y));
  }
  return {rows.size(), rows.size(), [&](int row, int node) { return rows[row][node]; }};
}

}  // namespace squall
