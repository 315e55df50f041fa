#include "rhs/entropy_filter_tables.hpp"

#include <numeric>

#include "base/parallel_for.hpp"

namespace squall {
namespace {

// The flux points are left out if they are all solution points.
std::vector<Point> check_points(const ReferenceElement& reference) {
  std::vector<Point> points = reference.solution_points;
  const auto is_solution_point = [&](const Point& flux_point) {
    return std::any_of(points.begin(), points.end(),
                       [&](const Point& point) { return length(point - flux_point) < 1e-10; });
  };
  const std::vector<Point>& flux_points = reference.flux_points;
  if (!std::all_of(flux_points.begin(), flux_points.end(), is_solution_point)) {
    points.insert(points.end(), flux_points.begin(), flux_points.end());
  }
  return points;
}

// Returns the columns of scale * matrix, each padded to `stride` with its last value.
template <class T>
std::vector<T> by_columns(const Matrix& matrix, double scale, int stride) {
  std::vector<T> table(matrix.columns() * stride);
  for (int i = 0; i < std::ssize(table); ++i) {
    table[i] = static_cast<T>(scale * matrix(std::min(i % stride, matrix.rows() - 1), i / stride));
  }
  return table;
}

template <class T>
std::vector<T> mode_means(const Discretisation& discretisation, Shape shape,
                          const ShapeStorage& storage) {
  const NodalBasis& basis = discretisation.reference(shape).basis;
  const std::vector<double> weights = basis.integrals();
  const int points = basis.from_modes().rows();
  std::vector<T> table(storage.storage_count * points);
  parallel_for(std::ssize(storage.storage_indices), 1024, [&](Index first, Index last) {
    std::vector<PointMetric> metrics;
    for (auto element = static_cast<int>(first); element < last; ++element) {
      discretisation.metrics(shape, element, metrics);
      std::vector<double> integrals(points);
      for (int point = 0; point < points; ++point) {
        for (int mode = 0; mode < points; ++mode) {
          integrals[mode] +=
              weights[point] * metrics[point].jacobian * basis.from_modes()(point, mode);
        }
      }
      for (int mode = 0; mode < points; ++mode) {
        table[Index{storage.storage_indices[element]} * points + mode] =
            static_cast<T>(integrals[mode] / integrals[0]);
      }
    }
  });
  return table;
}

// Builds FilterArguments::across. A face that does not exist leads back to its own element.
std::vector<int> across_faces(const Discretisation& discretisation, const BlockLayout& layout,
                              Shape shape, const ShapeStorage& storage) {
  const int width = 2 * dimensions_of(shape);
  std::vector<int> table(storage.storage_count * width);
  for (std::size_t i = 0; i < table.size(); ++i) table[i] = static_cast<int>(i / width);
  for (int element = 0; element < std::ssize(storage.storage_indices); ++element) {
    for (int face = 0; face < face_count(shape); ++face) {
      const int slot = layout.slots[element][face].read;
      table[Index{storage.storage_indices[element]} * width + face] =
          slot != FaceSlots::none
              ? ~slot
              : storage.storage_indices[discretisation.link({shape, element, face}).element];
    }
  }
  return table;
}

}  // namespace

template <class T>
EntropyFilterTables<T>::EntropyFilterTables(Device& device, const Discretisation& discretisation,
                                            const BlockLayout& layout, Shape shape,
                                            const ShapeStorage& storage,
                                            const EntropyLimits<double>& limits)
    : limits_{limits.density.as<T>(), limits.pressure.as<T>(),
              limits.entropy.as<T>(), static_cast<T>(limits.min_bracket),
              limits.bisections,      limits.is_nonlinear},
      means_(device, mode_means<T>(discretisation, shape, storage)),
      across_(device, across_faces(discretisation, layout, shape, storage)),
      storage_count_(storage.storage_count),
      uses_(device, storage.storage_count) {
  const ReferenceElement& reference = discretisation.reference(shape);
  const NodalBasis& basis = reference.basis;
  const std::vector<Point> points = check_points(reference);
  const int stride = ModeCounts{face_count(shape), reference.order}.stride();
  const double constant_mode = basis.from_modes()(0, 0);
  check_points_ = static_cast<int>(points.size());
  to_modes_ = {device, by_columns<T>(basis.to_modes(), constant_mode, stride)};
  at_points_ = {device, by_columns<T>(basis.modes_at(points), 1 / constant_mode, stride)};
}

template <class T>
Index EntropyFilterTables<T>::uses() const {
  const std::vector<unsigned> uses = uses_.download(storage_count_);
  return std::accumulate(uses.begin(), uses.end(), Index{0});
}

template class EntropyFilterTables<float>;
template class EntropyFilterTables<double>;

}  // namespace squall
