// Fills in Python format strings, such as "flow-{t:.2f}" or "flow-{n:04d}". Both functions throw
// std::invalid_argument, which says what is wrong with the pattern.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace squall {

std::string format_name(std::string_view pattern, double t, std::int64_t n);

// The fields of a post-action are {soln}, {mesh} and {t}.
std::string format_command_word(std::string_view pattern, std::string_view solution,
                                std::string_view mesh, double t);

}  // namespace squall
