#include "mesh/curl_metrics.hpp"

namespace squall {

// With a_d = x cross dx/dd, the rows of S are half the curl of a.
std::vector<PointMetric> curl_metrics(const std::vector<Point>& positions,
                                      const Matrix& derivative) {
  const int n = derivative.rows();
  const auto along = [&](int axis, const std::vector<Point>& field, int point) {
    const int stride = axis == 0 ? 1 : axis == 1 ? n : n * n;
    const int step = point / stride % n;
    Vec3<double> sum{};
    for (int i = 0; i < n; ++i)
      sum = madd(derivative(step, i), field[point + (i - step) * stride], sum);
    return sum;
  };

  const int count = n * n * n;
  std::vector<PointMetric> metrics(count);
  std::array<std::vector<Point>, 3> moments;
  for (int point = 0; point < count; ++point) {
    const auto tangents = make_vec<3>([&](int axis) { return along(axis, positions, point); });
    metrics[point].jacobian = dot(tangents.x, cross(tangents.y, tangents.z));
    for (int axis = 0; axis < 3; ++axis)
      moments[axis].emplace_back(cross(positions[point], tangents[axis]));
  }
  for (int point = 0; point < count; ++point) {
    metrics[point].rows = make_vec<3>([&](int row) {
      const int next = (row + 1) % 3;
      const int last = (row + 2) % 3;
      return 0.5 * (along(next, moments[last], point) - along(last, moments[next], point));
    });
  }
  return metrics;
}

}  // namespace squall
