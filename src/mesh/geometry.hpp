// Positions, metric terms and normals of elements, at given reference points.
//
// As in PyFR, positions come from the map through an element's nodes, but metric terms come from
// that map reduced to the order max(k, 1) of the solution. J is det S on that order's lattice,
// interpolated; on a curved element it differs from det S at the point. A hexahedron's S is
// interpolated too, from the curl form on the lattice.
#pragma once

#include <span>

#include "element/reference_element.hpp"
#include "kernels/metric.hpp"

namespace squall {

// An element's nodes are in lattice order.
struct ElementNodes {
  std::span<const Point> points;
  bool curved;
};

// Returns the sum over k of matrix(row, k) (nodes[k] - nodes[0]). Working relative to the first
// node loses no digits far from the origin.
Point combine(const Matrix& matrix, int row, std::span<const Point> nodes);

// The corners are in the order of their numbers.
TrilinearMap<double> trilinear_map(const std::array<Point, 8>& corners);

struct PointMetric {
  Tensor<double, 3> rows;  // These are the rows of S = J d(xi, eta, zeta)/d(x, y, z).
  double jacobian;

  // Returns a term in the order in which kernels store them.
  double component(int index, int dimensions) const {
    return index < dimensions * dimensions ? rows[index / dimensions][index % dimensions]
                                           : 1 / jacobian;
  }

  // Returns the gradients of the reference coordinates.
  template <int Dim>
  Tensor<double, Dim> gradients() const {
    return make_vec<Dim>([&](int i) { return (1 / jacobian) * vec_cast<double, Dim>(rows[i]); });
  }
};

class Geometry {
 public:
  // `order` is the solution's. The geometry is evaluated at `points`, and at the (s, t) of
  // `on_face` on every face.
  Geometry(Shape shape, int order, int mesh_order, std::span<const Point> points,
           std::span<const Point> on_face);

  // Below order 2, the reduced map of a plane element is straight, whatever its nodes. There the
  // curl form differs from the cross products of even a straight hexahedron.
  bool can_curve() const { return is_always_curved_ || (reduced_order_ > 1 && mesh_order_ > 1); }
  bool has_curved_metric(const ElementNodes& nodes) const {
    return is_always_curved_ || (nodes.curved && can_curve());
  }

  StraightMap<double> straight_map(const ElementNodes& nodes) const;
  TrilinearMap<double> trilinear_map(const ElementNodes& nodes) const;

  Point position(const ElementNodes& nodes, int point) const;
  Point face_position(const ElementNodes& nodes, int flux_point) const;

  // Fills `result` with the metric terms at each of the points.
  void metrics(const ElementNodes& nodes, std::vector<PointMetric>& result) const;

  // Returns S^T n at each point of a face. It points outwards, and is as long as the face is large
  // per unit of s and t.
  std::vector<Point> normals(const ElementNodes& nodes, int face) const;

  // Returns that normal for a straight element, as a function of s and t.
  LinearNormal<double> straight_normal(const ElementNodes& nodes, int face) const;

 private:
  // These matrices take a plane element's nodes to the reduced map's derivatives at some points.
  struct Tangents {
    Matrix along_xi;
    Matrix along_eta;

    Tensor<double, 3> rows(std::span<const Point> nodes, int point) const;
  };

  void straight_metrics(const ElementNodes& nodes, std::vector<PointMetric>& result) const;
  std::vector<PointMetric> on_lattice(const ElementNodes& nodes) const;

  Shape shape_;
  int mesh_order_;
  int reduced_order_;
  bool is_always_curved_;
  std::vector<Point> points_;
  std::vector<Point> on_face_;
  Matrix to_points_;
  Matrix to_faces_;
  Matrix lattice_to_points_;

  Tangents at_points_;
  Tangents at_faces_;
  Tangents at_lattice_;

  // A hexahedron has these in place of the tangents.
  Matrix to_lattice_;
  Matrix lattice_to_faces_;
  Matrix line_derivative_;
};

}  // namespace squall
