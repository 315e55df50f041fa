// A rank's elements together with the polynomials on them.
#pragma once

#include <optional>
#include <vector>

#include "kernels/physics/state.hpp"
#include "partition/layout.hpp"
#include "settings/element_settings.hpp"

namespace squall {

class Discretisation {
 public:
  // Refuses elements that are tangled at this order.
  Discretisation(const MeshPart& part, const ElementSettings& settings);

  const MeshPart& part() const { return part_; }
  int order() const { return order_; }
  int dimensions() const { return part_.dimensions(); }
  int variables() const { return variables_in(dimensions()); }
  int face_points() const { return reference(shapes_.front()).face_points(); }

  // Returns the shapes of the whole mesh. This rank may have no elements of one of them.
  const std::vector<Shape>& shapes() const { return shapes_; }

  const ReferenceElement& reference(Shape shape) const { return references_[shape].value(); }
  const Geometry& geometry(Shape shape) const { return geometries_[shape].value(); }

  // Returns the geometry at points other than the solution points and flux points.
  Geometry geometry_at(Shape shape, std::span<const Point> points,
                       std::span<const Point> on_face = {}) const;

  // Both counts are variables times solution points: in one element, and in the whole mesh.
  int element_values(Shape shape) const { return variables() * point_count(shape, order_); }
  Index degrees_of_freedom() const;

  const FaceLink& link(const ElementFace& face) const {
    return part_.blocks[face.shape].elements[face.element].links[face.face];
  }

  bool may_have_curved_metrics() const;  // This is the same on every rank.
  bool has_curved_metric(Shape shape, int element) const;
  void metrics(Shape shape, int element, std::vector<PointMetric>& result) const;
  Point position(const ElementFace& face, int point) const;

  // Returns the weights of the integral that the scheme conserves, as [element][point].
  std::vector<double> point_areas(Shape shape, const std::vector<int>& elements) const;

  // A face takes its normal from its left side. The normals are in the order of `face`'s own
  // points.
  ElementFace left_side(const ElementFace& face) const;
  std::vector<Point> left_normals(const ElementFace& face) const;

 private:
  const MeshPart& part_;
  int order_;
  std::vector<Shape> shapes_;
  PerShape<std::optional<ReferenceElement>> references_;
  PerShape<std::optional<Geometry>> geometries_;
};

// A mesh that comes without a case is judged at this order.
inline constexpr int usual_order = 3;

// Refuses elements whose Jacobian is not positive at the usual solution points of the order.
void require_untangled(const MeshPart& part, int order);

// Returns the relative time that an element of each shape takes, for partitioning.
PerShape<int> element_costs(int order);

}  // namespace squall
