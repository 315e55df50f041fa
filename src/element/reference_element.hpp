// The operators of flux reconstruction with the discontinuous Galerkin correction.
#pragma once

#include <vector>

#include "element/polynomials.hpp"
#include "element/quadrature.hpp"

namespace squall {

// With F the transformed fluxes at the solution points (every xi component, then those of
// the other axes in turn) and Phi the common fluxes out of the element,
//   du/dt = -(divergence F + lift Phi)/J.
struct ReferenceElement {
  // A `face_rule` supplies the flux points, and its quadrature replaces the exact face integrals.
  // With a `volume_rule`, the volume flux is taken at its points, and projected.
  ReferenceElement(Shape shape, int order, const PointSet& solution, const PointSet& flux,
                   const std::optional<Rule>& face_rule = {},
                   const std::optional<Rule>& volume_rule = {});

  int point_count() const { return static_cast<int>(solution_points.size()); }
  int face_points() const { return static_cast<int>(face_coordinates.size()); }
  int flux_point_count() const { return static_cast<int>(flux_points.size()); }

  // Returns the far side's index of a face's flux point.
  int facing(Orientation orientation, int point) const {
    return facing_points[orientation.bits * face_points() + point];
  }

  Shape shape;
  int order;
  PointFamily quadrature_family;
  std::vector<double> listed_weights;
  bool has_listed_points;
  bool has_symmetric_lines;  // If set, the points are a family's, on a tensor-product shape.
  std::vector<Point> solution_points;
  std::vector<Point> face_coordinates;  // These are the flux points' s and t.
  std::vector<int> facing_points;       // [orientation][point]
  std::vector<Point> flux_points;       // [face][point]
  Rule volume_rule;                     // This is empty without flux anti-aliasing.
  NodalBasis basis;

  Matrix extrapolate;  // I: from solution points to flux points
  Matrix lift;         // L = M^-1 B, with B the exact face integrals of the two bases' products
  Matrix divergence;   // [D_xi - L n_xi I, D_eta - L n_eta I, ...]
  Matrix interpolate;  // from solution points to the volume rule's
  Matrix volume_divergence;  // `divergence`, after any projection from the volume rule's points
};

// Returns the matrix from values to modes, with those that the order below lacks in the last rows.
Matrix highest_modes_last(const ReferenceElement& element);

// Returns the reference positions of some (s, t) on every face, as [face][point].
std::vector<Point> points_on_faces(Shape shape, std::span<const Point> on_face);

}  // namespace squall
