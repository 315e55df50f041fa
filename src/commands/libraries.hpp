// squall --version
#pragma once

#include <string>

namespace squall {

// Returns Squall's version, then a line for each library in use.
std::string describe_versions();

}  // namespace squall
