#include "config/expression.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <numbers>

#include "base/text.hpp"

namespace squall {
namespace {

using Value = Program::Value;

constexpr int max_nesting = 200;
constexpr std::size_t max_instructions = 20000;

// All the expressions of one program are parsed in one scope.
struct Scope {
  const std::vector<std::string>& variables;
  const Section& constants;
  const Definitions* definitions = nullptr;  // Only a field has these.
  std::string source = {};                   // A field is of this file.
  Program program = {};
  // A constant's entry is empty while it is being parsed, which exposes circular definitions.
  std::map<std::string, std::variant<std::monostate, double, Value>> constant_values = {};
  int depth = 0;
};

bool is_name_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

// Parses one key's value by recursive descent:
//   sum     = product {("+" | "-") product}
//   product = factor {("*" | "/" | "//" | "%") factor}
//   factor  = ("+" | "-") factor | number | name | name "(" sum ["," sum] ")" | "(" sum ")"
class Parser {
 public:
  Parser(Scope& scope, const Section& section, std::string key)
      : scope_(scope),
        section_(section),
        key_(std::move(key)),
        text_(section.text(key_)),
        rest_(text_) {}

  Parser(Scope& scope, std::string field)
      : scope_(scope), section_(scope.constants), text_(std::move(field)), rest_(text_) {}

  Value parse() {
    const Value value = sum();
    if (!rest_.empty()) throw unexpected("an operator");
    return value;
  }

 private:
  Value sum() {
    Value value = product();
    while (true) {
      if (accept("+")) {
        value = apply("+", value, product());
      } else if (accept("-")) {
        value = apply("-", value, product());
      } else {
        return value;
      }
    }
  }

  Value product() {
    Value value = factor();
    while (true) {
      if (accept("**") || accept("^")) throw error("write a power as pow(a, b)");
      if (accept("*")) {
        value = apply("*", value, factor());
      } else if (accept("//")) {
        const Value divisor = factor();
        const Value whole = apply("/", apply("-", value, modulo(value, divisor)), divisor);
        value = apply("round", whole, whole);
      } else if (accept("/")) {
        value = apply("/", value, factor());
      } else if (accept("%")) {
        value = modulo(value, factor());
      } else {
        return value;
      }
    }
  }

  Value factor() {
    if (++scope_.depth > max_nesting) {
      throw error(fmt::format("the expression is nested more than {} deep", max_nesting));
    }
    Value value = 0;
    if (accept("+")) {
      value = factor();
    } else if (accept("-")) {
      const Value operand = factor();
      value = apply("*", scope_.program.constant(-1), operand);
    } else if (accept("(")) {
      value = sum();
      expect(")");
    } else if (rest_.find_first_of("0123456789.") == 0) {
      value = number();
    } else {
      const std::string word = name();
      value = accept("(") ? call(word) : look_up(word);
    }
    --scope_.depth;
    return value;
  }

  Value number() {
    double value = 0;
    const auto [end, status] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (status != std::errc{}) throw unexpected("a number within the range of double precision");
    rest_.remove_prefix(end - rest_.data());
    return scope_.program.constant(value);
  }

  std::string name() {
    std::string word(rest_.begin(),
                     std::find_if_not(rest_.begin(), rest_.end(), is_name_character));
    if (word.empty()) throw unexpected("a number, a name or '('");
    rest_.remove_prefix(word.size());
    return word;
  }

  Value call(const std::string& function) {
    const bool is_alias = function == "abs" || function == "min" || function == "max";
    const Operation* operation = find_operation(is_alias ? 'f' + function : function);
    if (operation == nullptr) {
      std::vector<std::string> names;
      for (const Operation& known : all_operations()) names.emplace_back(known.name);
      throw error(
          fmt::format("unknown function '{}'{}", excerpt(function), suggestion(function, names)));
    }
    std::vector<Value> arguments{sum()};
    while (accept(",")) arguments.push_back(sum());
    expect(")");
    if (std::ssize(arguments) != operation->arity) {
      throw error(fmt::format("{} takes {}, not {}", function,
                              operation->arity == 1 ? "one argument" : "two arguments",
                              arguments.size()));
    }
    return apply(operation->name, arguments.front(), arguments.back());
  }

  Value look_up(const std::string& word) {
    const std::vector<std::string>& variables = scope_.variables;
    const auto variable = std::find(variables.begin(), variables.end(), word);
    if (variable != variables.end()) {
      return scope_.program.input(static_cast<int>(variable - variables.begin()));
    }
    if (scope_.definitions != nullptr) return look_up_in_field(word);
    if (scope_.constants.has(word)) return named_constant(word);
    if (word == "pi") return scope_.program.constant(std::numbers::pi);

    std::vector<std::string> allowed = variables;
    std::erase(allowed, "");
    allowed.emplace_back("pi");
    const std::string hint = section_.has(word)
                                 ? fmt::format("; write %({})s to insert that key", excerpt(word))
                                 : suggestion(word, scope_.constants.keys());
    throw error(fmt::format("unknown name '{}'; this key may use {} and the keys of [constants]{}",
                            excerpt(word), fmt::join(allowed, ", "), hint));
  }

  // A constant that comes to a number leaves only that number in the program, however it is
  // written.
  Value named_constant(const std::string& word) {
    Program& program = scope_.program;
    auto [entry, is_new] = scope_.constant_values.try_emplace(word);
    auto& known = entry->second;
    if (is_new) {
      const std::size_t size = program.instructions().size();
      const Value value = Parser(scope_, scope_.constants, word).parse();
      known = value;
      if (program.is_constant(value)) {
        known = program.instructions()[value].constant;
        program.truncate(size);
      }
    }
    if (const double* number = std::get_if<double>(&known))
      return program.tunable_constant(*number);
    if (const Value* value = std::get_if<Value>(&known)) return *value;
    throw error(fmt::format("'{}' is defined in terms of itself", word));
  }

  Value look_up_in_field(const std::string& word) {
    const Definitions& definitions = *scope_.definitions;
    if (definitions.contains(word)) return Parser(scope_, definitions.at(word)).parse();
    if (section_.has(word)) return scope_.program.constant(evaluate_constant(section_, word));
    if (word == "pi") return scope_.program.constant(std::numbers::pi);
    std::vector<std::string> names = scope_.variables;
    std::erase(names, "");
    for (const auto& [name, meaning] : definitions) names.push_back(name);
    throw error(fmt::format("unknown name '{}'{} (there are {}, and the keys of [constants])",
                            excerpt(word), suggestion(word, names), listed(names)));
  }

  // The remainder has the sign of the divisor, as in Python.
  Value modulo(Value a, Value b) { return apply("fmod", apply("+", apply("fmod", a, b), b), b); }

  Value apply(std::string_view operation, Value a, Value b) {
    if (scope_.program.instructions().size() > max_instructions) {
      throw error(fmt::format("the expression has more than {} terms", max_instructions));
    }
    return scope_.program.apply(*find_operation(operation), a, b);
  }

  bool accept(std::string_view token) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!accept(token)) throw unexpected(fmt::format("'{}'", token));
  }

  Error unexpected(std::string_view wanted) const {
    if (rest_.empty()) return error(fmt::format("expected {} at the end", wanted));
    if (static_cast<unsigned char>(rest_.front()) > 127) {
      return error(fmt::format(
          "the character at '{}' is not ASCII; if it was pasted, type it again", excerpt(rest_)));
    }
    const bool decimal_comma = rest_.size() > 1 && rest_[0] == ',' && std::isdigit(rest_[1] & 0xff);
    return error(fmt::format("expected {} at '{}'{}", wanted, excerpt(rest_),
                             decimal_comma ? "; write decimals with a point" : ""));
  }

  Error error(std::string_view problem) const {
    if (scope_.definitions == nullptr) return section_.error(key_, problem);
    return bad_input("{} has no field '{}': {}", scope_.source, excerpt(text_), problem);
  }

  Scope& scope_;
  const Section& section_;
  std::string key_;
  std::string text_;
  std::string_view rest_;
};

}  // namespace

Program parse_expressions(const Section& section, const std::vector<Formula>& formulas,
                          const std::vector<std::string>& variables) {
  const Section constants = section.constants();
  for (const std::string& variable : variables) {
    if (constants.has(variable)) {
      throw constants.error(variable, fmt::format("this name is a variable in [{}]; choose another",
                                                  excerpt(section.name())));
    }
  }
  Scope scope{variables, constants};
  for (const Formula& formula : formulas) {
    const std::string* key = std::get_if<std::string>(&formula);
    scope.program.add_output(key != nullptr
                                 ? Parser(scope, section, *key).parse()
                                 : scope.program.tunable_constant(std::get<double>(formula)));
    if (key == nullptr) continue;
    if (section.name() == constants.name()) section.note_constant(*key, *key);
    for (const auto& [constant, value] : scope.constant_values)
      section.note_constant(*key, constant);
  }
  return std::move(scope.program);
}

Program parse_field(const std::string& text, const std::string& source, const Section& constants,
                    const std::vector<std::string>& variables, const Definitions& definitions) {
  Scope scope{variables, constants, &definitions, source};
  scope.program.add_output(Parser(scope, text).parse());
  return std::move(scope.program);
}

double evaluate_constant(const Section& section, const std::string& key) {
  const double value =
      parse_expressions(section, {key}, {}).evaluate(std::array{Point{}}, 0).front();
  if (!std::isfinite(value)) throw section.error(key, fmt::format("must be finite, not {}", value));
  return value;
}

double evaluate_positive(const Section& section, const std::string& key) {
  const double value = evaluate_constant(section, key);
  if (value <= 0) throw section.error(key, fmt::format("must be positive, not {}", value));
  return value;
}

}  // namespace squall
