// Environment variables in a value, written as $NAME or ${NAME}.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace squall {

// Replaces each variable by its value. A variable that is not set stays as written.
std::string expand_environment(std::string_view text);

// Replaces variables so that the result, as .ini text, reads back as the expanded value. A variable
// whose value cannot be written in an .ini file stays as it is.
std::string freeze_environment(std::string_view text);

// Returns the name of the first variable in the text that is unset or empty.
std::optional<std::string> blank_variable(std::string_view text);

}  // namespace squall
