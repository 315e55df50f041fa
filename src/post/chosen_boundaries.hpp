// The boundaries that a user asks to see.
#pragma once

#include "post/stored_flow.hpp"

namespace squall {

// Returns the numbers of the named boundaries or, with no names, those of the case's walls. The
// flow holds a part of each.
std::vector<int> chosen_boundaries(const StoredFlow& flow, const std::vector<std::string>& wanted);

}  // namespace squall
