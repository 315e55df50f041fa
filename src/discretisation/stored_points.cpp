#include "discretisation/stored_points.hpp"

#include "element/polynomials.hpp"
#include "settings/element_settings.hpp"
#include "settings/quadrature_settings.hpp"

namespace squall {

std::vector<Point> stored_points(const PyfrsReader& file, Config& config, Shape shape) {
  const int order = file.block(shape).order;
  std::vector<Point> points = file.points(shape);
  if (points.empty())
    return read_solution_points(element_section(config, shape), shape, order).rule.points;
  if (!can_interpolate(shape, order, points))
    throw file.file().error(file.block(shape).path, "has points that determine no polynomial");
  return points;
}

}  // namespace squall
