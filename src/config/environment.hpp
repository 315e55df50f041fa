// The environment's variables in a value, written as $NAME or ${NAME}.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace squall {

// A name that is not set stays as written.
std::string expand_environment(std::string_view text);

// The same, as the text of an .ini file that reads back as the expanded value. A variable whose
// value cannot be written there stays as it is.
std::string freeze_environment(std::string_view text);

// The first variable in the text that is not set, or is empty.
std::optional<std::string> blank_variable(std::string_view text);

}  // namespace squall
