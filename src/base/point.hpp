// Positions and directions on the host. They always have three coordinates, and z is 0 in a plane.
#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "kernels/physics/vec.hpp"

namespace squall {

struct Point : Vec3<double> {
  constexpr Point() : Point(0, 0) {}
  constexpr Point(double x, double y, double z = 0) : Vec3<double>{x, y, z} {}
  constexpr Point(const Vec3<double>& vector) : Vec3<double>(vector) {}
  constexpr Point(const Vec2<double>& vector) : Point(vector.x, vector.y) {}

  // `values` holds `dimensions` coordinates.
  static Point load(const double* values, int dimensions) {
    return {values[0], values[1], dimensions == 3 ? values[2] : 0};
  }
};

constexpr Point unit_vector(int axis) {
  return {axis == 0 ? 1.0 : 0.0, axis == 1 ? 1.0 : 0.0, axis == 2 ? 1.0 : 0.0};
}

inline const std::vector<std::string> axis_names{"x", "y", "z"};

Point centre_of(std::span<const Point> points);

// Turns a vector about a unit axis, by Rodrigues's formula.
Point rotated(Point vector, Point axis, double degrees);

// A box is the least one along the axes that holds some points.
struct Box {
  static constexpr double infinity = std::numeric_limits<double>::infinity();

  Point low{infinity, infinity, infinity};
  Point high{-infinity, -infinity, -infinity};

  void add(Point point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
  }
};

Box box_round(std::span<const Point> points);

// Returns the coordinates as files hold them, [point][axis].
std::vector<double> coordinates(std::span<const Point> points, int dimensions);

// Formats a position for a message.
std::string describe(Point point, int dimensions);

}  // namespace squall
