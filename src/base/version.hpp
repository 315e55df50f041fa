// How Squall names itself in the files that it writes.
#pragma once

#include <string>

#include "squall/squall.hpp"

namespace squall {

// The compiler, and the libraries that are compiled in or have no version to ask for.
std::string_view built_with();

inline std::string creator() {
  return "squall " + std::string(version());
}

}  // namespace squall
