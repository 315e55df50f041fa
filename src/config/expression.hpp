// Parses the expressions in an .ini file.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "config/config.hpp"
#include "config/program.hpp"

namespace squall {

// A key whose value is an expression, or a number in its place.
using Formula = std::variant<std::string, double>;

// One output for each formula, and one input for each variable. Any other name must be `pi` or a
// key of [constants], whose own expression stands in for it as if in parentheses.
Program parse_expressions(const Section& section, const std::vector<Formula>& formulas,
                          const std::vector<std::string>& variables);

// The value of an expression that has no variables. It is finite.
double evaluate_constant(const Section& section, const std::string& key);
double evaluate_positive(const Section& section, const std::string& key);

}  // namespace squall
