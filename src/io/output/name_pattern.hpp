// File names from a Python format string in t and n, such as "flow-{t:.2f}" or "flow-{n:04d}".
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace squall {

// Replaces each {field} by fill(field).
std::string format_fields(std::string_view pattern,
                          const std::function<std::string(const std::string&)>& fill);

// Both throw std::invalid_argument, saying what is wrong with the pattern.
std::string format_name(std::string_view pattern, double t, std::int64_t n);

// The shortest text that reads back exactly, as Python spells it: 1.0, 0.25, 1e-12.
std::string format_real(double value);

}  // namespace squall
