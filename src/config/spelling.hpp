// Tells a slip for a known name from a name of the user's own.
#pragma once

#include <string_view>

namespace squall {

// The two differ in letter case, separators, the order of their words, or one letter in four.
bool is_slip(std::string_view typed, std::string_view name);

// One contains a long word of the other, or begins with the whole of the other.
bool is_akin(std::string_view typed, std::string_view name);

}  // namespace squall
