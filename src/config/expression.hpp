// Parses the expressions in an .ini file.
#pragma once

#include <string>
#include <vector>

#include "config/config.hpp"
#include "config/program.hpp"

namespace squall {

// One output for each key, and one input for each variable. Any other name must be `pi` or a key of
// `constants`, whose own expression stands in for it as if in parentheses.
Program parse_expressions(const Section& section, const std::vector<std::string>& keys,
                          const std::vector<std::string>& variables, const Section& constants);

// The value of a key of `constants`.
double evaluate_constant(const Section& constants, const std::string& key);

}  // namespace squall
