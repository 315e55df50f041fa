// Positions, metric terms and normals of elements, at given reference points.
//
// As in PyFR, positions come from the map through an element's nodes, but metric terms come from
// that map reduced to the order max(k, 1) of the solution. J is det S on that order's lattice,
// interpolated; on a curved element it differs from det S at the point.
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

struct PointMetric {
  Point xi;  // xi and eta are the rows of S = J d(xi, eta)/d(x, y).
  Point eta;
  double jacobian;

  // Returns det S. On a curved element it is not quite the Jacobian that the scheme uses.
  double determinant() const { return cross(xi, eta); }

  // Returns the terms in the order of MetricComponent.
  std::array<double, metric_components> components() const {
    return {xi.x, xi.y, eta.x, eta.y, 1 / jacobian};
  }
};

class Geometry {
 public:
  // `order` is the solution's. The geometry is evaluated at `points`, and at `abscissae` on faces.
  Geometry(Shape shape, int order, int mesh_order, std::span<const Point> points,
           std::span<const double> abscissae);

  // Below order 2 the reduced map is straight, whatever the nodes.
  bool can_curve() const { return can_curve_; }
  bool has_curved_metric(const ElementNodes& nodes) const { return nodes.curved && can_curve_; }

  StraightMap<double> straight_map(const ElementNodes& nodes) const;

  Point position(const ElementNodes& nodes, int point) const;
  Point face_position(const ElementNodes& nodes, int flux_point) const;

  // Fills `result` with the metric terms at each of the points.
  void metrics(const ElementNodes& nodes, std::vector<PointMetric>& result) const;

  // Returns S^T n, which points outwards and is as long as the face is per unit of s.
  Point normal(const ElementNodes& nodes, int flux_point) const;

 private:
  // These matrices take an element's nodes to the reduced map's derivatives at a set of points.
  struct Tangents {
    Matrix along_xi;
    Matrix along_eta;
  };

  Shape shape_;
  int mesh_order_;
  int face_points_;
  bool can_curve_;
  std::vector<Point> points_;
  Matrix to_points_;
  Matrix to_faces_;
  Tangents at_points_;
  Tangents at_faces_;
  Tangents at_lattice_;
  Matrix lattice_to_points_;
};

}  // namespace squall
