#include "mesh/mesh.hpp"

#include <fmt/format.h>

namespace squall {

std::string describe(Point point) {
  return fmt::format("({:.6g}, {:.6g})", point.x, point.y);
}

std::string describe(std::int64_t element, Point point) {
  return fmt::format("element {}, near {}", element, describe(point));
}

}  // namespace squall
