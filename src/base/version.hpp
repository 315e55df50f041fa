// How Squall names itself in the files that it writes.
#pragma once

#include <string>

#include "squall/squall.hpp"

namespace squall {

inline std::string creator() {
  return "squall " + std::string(version());
}

}  // namespace squall
