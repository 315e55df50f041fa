#include "base/point.hpp"

#include <fmt/ranges.h>

#include <numbers>

namespace squall {

Point centre_of(std::span<const Point> points) {
  Point sum;
  for (const Point& point : points) sum = sum + point;
  return (1 / static_cast<double>(points.size())) * sum;
}

Point rotated(Point vector, Point axis, double degrees) {
  const double angle = degrees * std::numbers::pi / 180;
  return std::cos(angle) * vector + std::sin(angle) * cross(axis, vector) +
         (1 - std::cos(angle)) * dot(axis, vector) * axis;
}

Box box_round(std::span<const Point> points) {
  Box box;
  for (const Point& point : points) box.add(point);
  return box;
}

std::vector<double> coordinates(std::span<const Point> points, int dimensions) {
  std::vector<double> values;
  values.reserve(points.size() * dimensions);
  for (const Point& point : points) {
    for (int axis = 0; axis < dimensions; ++axis) values.push_back(point[axis]);
  }
  return values;
}

std::string describe(Point point, int dimensions) {
  return fmt::format("({:.6g})", fmt::join(coordinates({&point, 1}, dimensions), ", "));
}

}  // namespace squall
