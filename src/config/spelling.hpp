// Tells a misspelling of a known name from a name of the user's own.
#pragma once

#include <string_view>

namespace squall {

// Says whether the names differ only in letter case, separators, word order or one letter in four.
bool is_typo(std::string_view typed, std::string_view name);

// Says whether one name contains a long word of the other, or begins with the whole of the other.
bool is_similar(std::string_view typed, std::string_view name);

}  // namespace squall
