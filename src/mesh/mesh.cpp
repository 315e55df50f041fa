#include "mesh/mesh.hpp"

#include <fmt/format.h>

namespace squall {

std::string describe(std::int64_t element, Point point, int dimensions) {
  return fmt::format("element {}, near {}", element, describe(point, dimensions));
}

}  // namespace squall
