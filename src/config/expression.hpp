// Parses the expressions in an .ini file.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "config/config.hpp"
#include "config/program.hpp"

namespace squall {

// A formula is either the key whose value is an expression, or a plain number.
using Formula = std::variant<std::string, double>;

inline std::vector<Formula> as_formulas(const std::vector<std::string>& keys) {
  return {keys.begin(), keys.end()};
}

// Returns a program with one output for each formula and one input for each variable. Any other
// name must be `pi` or a key of [constants], whose own expression replaces it as if in parentheses.
// An empty name stands for an input that no expression may use.
Program parse_expressions(const Section& section, const std::vector<Formula>& formulas,
                          const std::vector<std::string>& variables);

// A definition is an expression that a name stands for, as if in parentheses.
using Definitions = std::map<std::string, std::string>;

// Parses an expression for a field of the flow in `source`. The variables and definitions hide
// constants of the same name, and the other constants must be plain numbers.
Program parse_field(const std::string& text, const std::string& source, const Section& constants,
                    const std::vector<std::string>& variables, const Definitions& definitions);

// Evaluates an expression that has no variables. Throws unless the result is finite.
double evaluate_constant(const Section& section, const std::string& key);
double evaluate_positive(const Section& section, const std::string& key);

}  // namespace squall
