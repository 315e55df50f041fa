// How Squall names itself in the files that it writes.
#pragma once

#include <string>

#include "squall/squall.hpp"

namespace squall {

// Names the compiler, and the libraries that are compiled in or cannot be asked for their version.
std::string_view built_with();

inline std::string creator() {
  return "squall " + std::string(version());
}

}  // namespace squall
