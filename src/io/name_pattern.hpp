// File names from a Python format string in t and n, such as "flow-{t:.2f}" or "flow-{n:04d}".
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace squall {

// Throws std::invalid_argument, saying what is wrong with the pattern.
std::string format_name(std::string_view pattern, double t, std::int64_t n);

// The shortest text that reads back exactly, as Python spells it: 1.0, 0.25, 1e-12.
std::string format_real(double value);

}  // namespace squall
