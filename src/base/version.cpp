#include "base/version.hpp"

namespace squall {

std::string_view version() {
  return SQUALL_VERSION;
}

std::string_view built_with() {
  return SQUALL_BUILT_WITH;
}

}  // namespace squall
