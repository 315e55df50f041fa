// The character sets of users' text.
#pragma once

#include <string>
#include <string_view>

namespace squall {

// Text that is not UTF-8 already is taken for Windows-1252, or else for Latin-1, which has a
// character for every byte.
std::string as_utf8(std::string_view text);

}  // namespace squall
