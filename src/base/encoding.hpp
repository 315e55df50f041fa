// The character sets of users' text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace squall {

// Text that is not UTF-8 already is taken for Windows-1252, or else for Latin-1, which has a
// character for every byte.
std::string as_utf8(std::string_view text);

// The text must begin with a byte-order mark. Empty if it is not UTF-16 throughout.
std::optional<std::string> from_utf16(const std::string& text);

}  // namespace squall
