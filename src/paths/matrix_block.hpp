// The operators, tables and work space of one shape on the matrix path.
#pragma once

#include "base/parallel_for.hpp"
#include "kernels/matrix/pointwise.hpp"
#include "paths/kernel_path.hpp"

namespace squall {

template <class T>
struct MatrixOperator {
  MatrixOperator(Device& device, const Matrix& matrix)
      : rows(matrix.rows()),
        columns(matrix.columns()),
        values(device, std::vector<T>(matrix.values().begin(), matrix.values().end())) {}

  int rows;
  int columns;
  Buffer<T> values;
};

template <class T>
std::vector<T> metric_table(const Geometry& geometry, const PartBlock& block, int points,
                            int dimensions) {
  const Index elements = block.size();
  std::vector<T> table(elements * points * metric_components_in(dimensions));
  parallel_for(elements, 1024, [&](Index first, Index last) {
    std::vector<PointMetric> values;
    for (Index element = first; element < last; ++element) {
      geometry.metrics(block.nodes_of(static_cast<int>(element)), values);
      Index at = element;
      for (const PointMetric& point : values) {
        for (int i = 0; i < metric_components_in(dimensions); ++i) {
          table[std::exchange(at, at + elements)] = static_cast<T>(point.component(i, dimensions));
        }
      }
    }
  });
  return table;
}

// With flux anti-aliasing, the volume flux is taken at a rule's points, and projected.
template <class T>
struct OverIntegration {
  OverIntegration(Device& device, const Discretisation& discretisation, Shape shape)
      : interpolate(device, discretisation.reference(shape).interpolate),
        metrics(device,
                metric_table<T>(discretisation.geometry_at(
                                    shape, discretisation.reference(shape).volume_rule.points),
                                discretisation.part().blocks[shape], interpolate.rows,
                                dimensions_of(shape))),
        solution(device, Index{discretisation.part().blocks[shape].size()} *
                             discretisation.variables() * interpolate.rows) {}

  MatrixOperator<T> interpolate;
  Buffer<T> metrics;
  Buffer<T> solution;
};

// A block holds the elements of one shape, in the part's order.
template <class T>
struct MatrixBlock {
  MatrixBlock(Device& device, const Discretisation& discretisation, const BlockLayout& layout,
              Shape shape, const std::vector<FaceKind>& boundaries)
      : device(device),
        shape(shape),
        dimensions(dimensions_of(shape)),
        order(discretisation.order()),
        elements(discretisation.part().blocks[shape].size()),
        points(discretisation.reference(shape).point_count()),
        face_points(discretisation.face_points()),
        flux_points(discretisation.reference(shape).flux_point_count()),
        extrapolate(device, discretisation.reference(shape).extrapolate),
        lift(device, discretisation.reference(shape).lift),
        divergence(device, discretisation.reference(shape).volume_divergence),
        metrics(device, metric_table<T>(discretisation.geometry(shape),
                                        discretisation.part().blocks[shape], points, dimensions)),
        normals(device, normal_table(discretisation)),
        faces(device, face_table(discretisation, layout, boundaries)),
        facing_points(device, discretisation.reference(shape).facing_points),
        flux(device, values(divergence.columns)),
        flux_divergence(device, values(points)) {
    if (!discretisation.reference(shape).volume_rule.points.empty())
      over_integration.emplace(device, discretisation, shape);
  }

  std::vector<T> normal_table(const Discretisation& discretisation) const {
    std::vector<T> table(elements * flux_points * dimensions);
    parallel_for(elements, 1024, [&](Index first, Index last) {
      for (auto element = static_cast<int>(first); element < last; ++element) {
        Index at = element;
        for (int face = 0; face < face_count(shape); ++face) {
          for (const double value :
               coordinates(discretisation.left_normals({shape, element, face}), dimensions))
            table[std::exchange(at, at + elements)] = static_cast<T>(value);
        }
      }
    });
    return table;
  }

  std::vector<MatrixFace> face_table(const Discretisation& discretisation,
                                     const BlockLayout& layout,
                                     const std::vector<FaceKind>& boundaries) const {
    std::vector<MatrixFace> table;
    for (int face = 0; face < face_count(shape); ++face) {
      for (int element = 0; element < elements; ++element) {
        const FaceLink& link = discretisation.link({shape, element, face});
        const auto [read, write] = layout.slots[element][face];
        table.push_back({read, write, link.is_left, link.orientation, kind_of(link, boundaries)});
      }
    }
    return table;
  }

  Index values(int at_points) const { return elements * variables_in(dimensions) * at_points; }
  MatrixFaces<T> face_view() const {
    return {elements, face_points, faces.data(), facing_points.data(), normals.data()};
  }

  void multiply(const MatrixOperator<T>& matrix, const T* field, T* result, bool accumulate) const {
    device.multiply({precision_of<T>, matrix.rows, matrix.columns, values(1), matrix.values.data(),
                     field, result, accumulate});
  }

  Device& device;
  Shape shape;
  int dimensions;
  int order;
  Index elements;
  int points;
  int face_points;
  int flux_points;
  MatrixOperator<T> extrapolate;
  MatrixOperator<T> lift;
  MatrixOperator<T> divergence;
  Buffer<T> metrics;
  Buffer<T> normals;
  Buffer<MatrixFace> faces;
  Buffer<int> facing_points;
  Buffer<T> flux;
  Buffer<T> flux_divergence;
  std::optional<OverIntegration<T>> over_integration;
};

}  // namespace squall
