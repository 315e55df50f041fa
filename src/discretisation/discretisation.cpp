#include "discretisation/discretisation.hpp"

#include "base/parallel_for.hpp"

namespace squall {
namespace {

void require_untangled(const MeshPart& part, Shape shape, const Geometry& geometry) {
  const PartBlock& block = part.blocks[shape];
  parallel_for(block.size(), 1024, [&](Index first, Index last) {
    std::vector<PointMetric> points;
    for (auto element = static_cast<int>(first); element < last; ++element) {
      geometry.metrics(block.nodes_of(element), points);
      for (int point = 0; point < std::ssize(points); ++point) {
        if (points[point].jacobian > 0 && std::isfinite(points[point].jacobian)) continue;
        throw bad_input(
            "{}: element {} is tangled: its Jacobian is {:.3g} at {}; refine the mesh "
            "there, or smooth it (Gmsh's Mesh.HighOrderOptimize)",
            part.file, block.elements[element].tag, points[point].jacobian,
            describe(geometry.position(block.nodes_of(element), point), part.dimensions()));
      }
    }
  });
}

}  // namespace

Discretisation::Discretisation(const MeshPart& part, const ElementSettings& settings)
    : part_(part), order_(settings.order) {
  for (const Shape shape : all_shapes) {
    if (!settings.shapes[shape]) continue;
    shapes_.push_back(shape);
    const auto& [solution_points, flux_rule] = *settings.shapes[shape];
    const ReferenceElement& element = references_[shape].emplace(
        shape, order_, solution_points, settings.flux_points, settings.face_rule, flux_rule);
    geometries_[shape] = geometry_at(shape, element.solution_points, element.face_coordinates);
    require_untangled(part, shape, geometry(shape));
  }
}

Geometry Discretisation::geometry_at(Shape shape, std::span<const Point> points,
                                     std::span<const Point> on_face) const {
  return {shape, order_, part_.blocks[shape].header.order, points, on_face};
}

Index Discretisation::degrees_of_freedom() const {
  Index total = 0;
  for (const Shape shape : shapes_) {
    total += Index{part_.blocks[shape].header.in_mesh} * element_values(shape);
  }
  return total;
}

bool Discretisation::may_have_curved_metrics() const {
  return std::any_of(shapes_.begin(), shapes_.end(),
                     [&](Shape shape) { return geometry(shape).can_curve(); });
}

bool Discretisation::has_curved_metric(Shape shape, int element) const {
  return geometry(shape).has_curved_metric(part_.blocks[shape].nodes_of(element));
}

void Discretisation::metrics(Shape shape, int element, std::vector<PointMetric>& result) const {
  geometry(shape).metrics(part_.blocks[shape].nodes_of(element), result);
}

std::vector<double> Discretisation::point_areas(Shape shape,
                                                const std::vector<int>& elements) const {
  const std::vector<double> integrals = reference(shape).basis.integrals();
  std::vector<double> areas;
  std::vector<PointMetric> at_points;
  for (const int element : elements) {
    metrics(shape, element, at_points);
    for (std::size_t i = 0; i < integrals.size(); ++i)
      areas.push_back(integrals[i] * at_points[i].jacobian);
  }
  return areas;
}

Point Discretisation::position(const ElementFace& face, int point) const {
  return geometry(face.shape)
      .face_position(part_.blocks[face.shape].nodes_of(face.element),
                     face.face * face_points() + point);
}

ElementFace Discretisation::left_side(const ElementFace& face) const {
  const FaceLink& across = link(face);
  return across.is_left ? face : ElementFace{across.shape, across.element, across.face};
}

std::vector<Point> Discretisation::left_normals(const ElementFace& face) const {
  const ElementFace left = left_side(face);
  std::vector<Point> normals =
      geometry(left.shape).normals(part_.blocks[left.shape].nodes_of(left.element), left.face);
  if (link(face).is_left) return normals;
  std::vector<Point> own(normals.size());
  for (int point = 0; point < face_points(); ++point)
    own[point] = normals[reference(face.shape).facing(link(face).orientation, point)];
  return own;
}

void require_untangled(const MeshPart& part, int order) {
  for (const Shape shape : all_shapes) {
    if (part.blocks[shape].size() == 0) continue;
    require_untangled(part, shape,
                      {shape,
                       order,
                       part.blocks[shape].header.order,
                       solution_points(shape, usual_family(shape), order),
                       {}});
  }
}

// A stage is bound by memory traffic, which follows the solution points, with a little for faces.
PerShape<int> element_costs(int order) {
  PerShape<int> costs;
  for (const Shape shape : all_shapes) {
    costs[shape] = point_count(shape, order) + face_count(shape) * (order + 1) / 4;
  }
  return costs;
}

}  // namespace squall
