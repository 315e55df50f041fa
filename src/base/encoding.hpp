// Conversion of users' text to UTF-8.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace squall {

// Converts text to UTF-8. Text that is not UTF-8 already is read as Windows-1252, or else as
// Latin-1, which has a character for every byte.
std::string as_utf8(std::string_view text);

// Converts text that begins with a byte-order mark. Returns nothing if it is not valid UTF-16.
std::optional<std::string> from_utf16(const std::string& text);

}  // namespace squall
