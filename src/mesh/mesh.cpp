#include "mesh/mesh.hpp"

#include <fmt/core.h>

namespace squall {

std::string describe(Point point) {
  return fmt::format("({:.6g}, {:.6g})", point.x, point.y);
}

}  // namespace squall
