#include "post/flow_points.hpp"

#include <limits>
#include <numeric>

#include "base/parallel_for.hpp"
#include "element/quadrature.hpp"
#include "partition/locate.hpp"

namespace squall {
namespace {

// Calls visit(sampler, row) once the sampler has entered each row, on several threads.
template <class Visit>
void each_row(const StoredFlow& flow, Shape shape, std::span<const Point> points,
              bool with_gradients, const Visit& visit) {
  const FlowSampler first_sampler(flow, shape, points, with_gradients);
  parallel_for(std::ssize(flow.block(shape).elements), 1024, [&](Index first, Index last) {
    FlowSampler sampler = first_sampler;
    for (Index row = first; row < last; ++row) {
      sampler.enter(static_cast<int>(row));
      visit(sampler, row);
    }
  });
}

}  // namespace

MeshPart part_of(const StoredFlow& flow) {
  Owners owners = flow.rows();
  for (std::vector<int>& of_shape : owners.values) {
    for (int& owner : of_shape) owner = owner < 0 ? 1 : 0;
  }
  return MeshCutter(flow.mesh(), owners, 2).part(0);
}

std::vector<FlowPoint> locate_in_flow(const StoredFlow& flow, const MeshPart& part,
                                      std::span<const Point> positions) {
  const PerShape<std::vector<int>> rows = flow.rows();
  std::vector<FlowPoint> points(positions.size());
  for (const auto& [point, shape, element, reference] : locate_points(part, positions))
    points[point] = {shape, rows[shape][part.blocks[shape].elements[element].mesh_index],
                     reference};
  return points;
}

void require_inside(const StoredFlow& flow, std::span<const FlowPoint> points,
                    std::span<const Point> positions) {
  const auto outside = std::ranges::find(points, -1, &FlowPoint::row);
  if (outside == points.end()) return;
  throw bad_input("the point {} is outside the elements of {}",
                  describe(positions[outside - points.begin()], flow.dimensions()), flow.file());
}

std::vector<double> values_at(const StoredFlow& flow, std::span<const FlowPoint> points,
                              std::span<const FlowQuantity> quantities, Interpolated interpolated) {
  std::vector<double> values(points.size() * quantities.size(),
                             std::numeric_limits<double>::quiet_NaN());
  const bool with_gradients = std::ranges::any_of(quantities, &FlowQuantity::needs_gradients);
  parallel_for(std::ssize(points), 1024, [&](Index first, Index last) {
    for (const Shape shape : flow.shapes()) {
      std::vector<Index> indices;
      std::vector<Point> references;
      for (Index i = first; i < last; ++i) {
        if (points[i].row < 0 || points[i].shape != shape) continue;
        indices.push_back(i);
        references.push_back(points[i].reference);
      }
      if (indices.empty()) continue;
      FlowSampler sampler(flow, shape, references, with_gradients, interpolated);
      for (int point = 0; point < std::ssize(indices); ++point) {
        sampler.enter(points[indices[point]].row);
        const std::vector<double>& sample = sampler.values(point);
        std::ranges::transform(
            quantities, values.begin() + indices[point] * std::ssize(quantities),
            [&](const FlowQuantity& quantity) { return quantity.size_in(sample); });
      }
    }
  });
  return values;
}

std::vector<double> values_at_solution_points(const StoredFlow& flow,
                                              const FlowQuantity& quantity) {
  std::vector<double> values;
  for (const Shape shape : flow.shapes()) {
    const StoredFlow::Block& block = flow.block(shape);
    const Index start = std::ssize(values);
    const auto count = static_cast<int>(block.points.size());
    values.resize(start + count * block.elements.size());
    each_row(flow, shape, block.points, quantity.needs_gradients,
             [&](FlowSampler& sampler, Index row) {
               for (int point = 0; point < count; ++point)
                 values[start + row * count + point] = quantity.size_in(sampler.values(point));
             });
  }
  return values;
}

// The rule is exact for the square of a stored field on a parallelogram, and for two degrees more.
double integral_of(const StoredFlow& flow, const FlowQuantity& quantity) {
  double total = 0;
  for (const Shape shape : flow.shapes()) {
    const StoredFlow::Block& block = flow.block(shape);
    std::optional<Rule> rule;
    for (int degree = 2 * block.order + 2; !rule; --degree)
      rule = choose_rule(
          shape,
          {is_tensor_product(shape) ? std::optional(PointFamily::gauss_legendre) : std::nullopt,
           degree});
    std::vector<double> sums(block.elements.size());
    each_row(flow, shape, rule->points, true, [&](FlowSampler& sampler, Index row) {
      for (int point = 0; point < std::ssize(rule->weights); ++point)
        sums[row] += rule->weights[point] * sampler.jacobian(point) *
                     quantity.size_in(sampler.values(point));
    });
    total = std::accumulate(sums.begin(), sums.end(), total);
  }
  return total;
}

FlowTriangles triangulate(const StoredFlow& flow, const Slice& slice, int divisions) {
  FlowTriangles result;
  std::vector<Point> nodes;
  for (const Shape shape : flow.shapes()) {
    const StoredFlow::Block& block = flow.block(shape);
    const Cutter cutter(shape, divisions, block.map.value());
    for (int row = 0; row < std::ssize(block.elements); ++row) {
      flow.mesh().gather_nodes(shape, block.elements[row], nodes);
      for (Point& node : nodes) node = slice.in_view(node);
      if (!may_meet_plane(box_round(nodes))) continue;
      std::map<std::array<double, 3>, int> numbers;
      const auto number_of = [&](const Cut::Vertex& vertex) {
        const auto [xi, eta, zeta] = vertex.reference;
        const auto [entry, is_new] =
            numbers.try_emplace({xi, eta, zeta}, static_cast<int>(result.points.size()));
        if (is_new) result.points.push_back({shape, row, vertex.reference});
        return entry->second;
      };
      for (const auto& [a, b, c] : cutter.cut(nodes).triangles) {
        const double area = cross(b.position - a.position, c.position - a.position).z;
        if (area != 0)
          result.corners.push_back(
              {number_of(a), number_of(area > 0 ? b : c), number_of(area > 0 ? c : b)});
      }
    }
  }
  return result;
}

}  // namespace squall
