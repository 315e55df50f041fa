#include "config/meaning.hpp"

#include <algorithm>
#include <cctype>

#include "base/digest.hpp"
#include "config/expression.hpp"

namespace squall {
namespace {

// Returns a digest of the tree of operations that gives the program's one output.
std::string fingerprint(const Program& program, const std::vector<std::string>& variables) {
  std::vector<std::string> nodes;
  for (const auto& [operation, a, b, input, constant, is_tunable] : program.instructions()) {
    if (operation != nullptr) {
      nodes.push_back(digest(fmt::format("{}({},{})", operation->name, nodes[a], nodes[b])));
    } else {
      nodes.push_back(input >= 0 ? '$' + variables[input] : fmt::format("{}", constant));
    }
  }
  return nodes[program.outputs().front()];
}

// A value that cannot be resolved has no meaning but its spelling.
std::string resolved_text(const Section& section, const std::string& key) {
  try {
    return section.text(key);
  } catch (const Error&) {
    return section.as_written(key).value_or("");
  }
}

}  // namespace

Meanings::Meanings(Config config) : config_(std::move(config)) {
  const Section constants = config_.section("constants");
  for (const std::string& key : constants.keys())
    add_variables(constants, key, constant_variables_);
}

void Meanings::add_variables(const Section& section, const std::string& key,
                             std::set<std::string>& variables) const {
  std::string word;
  for (const char c : resolved_text(section, key) + ' ') {
    if (std::isalpha(c & 0xff) != 0 || c == '_' || (!word.empty() && std::isdigit(c & 0xff) != 0)) {
      word += c;
      continue;
    }
    if (!word.empty() && word != "pi" && !section.constants().as_written(word))
      variables.insert(word);
    word.clear();
  }
}

std::optional<std::string> Meanings::of(const std::string& name, const std::string& key) const {
  const Section section = config_.section(name);
  if (!section.as_written(key)) return std::nullopt;
  std::set<std::string> found = constant_variables_;
  add_variables(section, key, found);
  const std::vector<std::string> variables(found.begin(), found.end());
  try {
    return fingerprint(parse_expressions(section, {key}, variables), variables);
  } catch (const Error&) {  // The value is a list, a name or some other text.
    std::string text = resolved_text(section, key);
    std::erase_if(text, [](unsigned char c) { return std::isspace(c) != 0; });
    return text;
  }
}

std::vector<std::string> Meanings::keys(const std::string& section, std::string_view prefix) const {
  return config_.section(section).keys(prefix);
}

std::vector<std::string> Meanings::changes(const Meanings& other,
                                           const std::string& section) const {
  std::set<std::string> all;
  for (const Meanings* side : {this, &other}) {
    for (const std::string& name : {section, std::string("DEFAULT")}) {
      for (const std::string& key : side->keys(name)) all.insert(key);
    }
  }
  std::vector<std::string> changed;
  std::copy_if(all.begin(), all.end(), std::back_inserter(changed),
               [&](const std::string& key) { return of(section, key) != other.of(section, key); });
  return changed;
}

}  // namespace squall
