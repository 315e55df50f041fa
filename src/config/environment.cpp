#include "config/environment.hpp"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <functional>

namespace squall {
namespace {

using Replacement = std::function<std::optional<std::string>(const std::string& name)>;

std::string replace_variables(std::string_view text, const Replacement& replacement) {
  std::string replaced;
  for (std::size_t dollar = text.find('$'); dollar != std::string_view::npos;
       dollar = text.find('$')) {
    const bool braced = text.substr(dollar + 1).starts_with('{');
    const std::size_t first = dollar + (braced ? 2 : 1);
    const auto* const stop = std::find_if(text.begin() + first, text.end(), [](unsigned char c) {
      return std::isalnum(c) == 0 && c != '_';
    });
    const auto end = static_cast<std::size_t>(stop - text.begin());
    const bool is_whole = end > first && (!braced || text.substr(end).starts_with('}'));
    if (const auto value =
            is_whole ? replacement(std::string(text.substr(first, end - first))) : std::nullopt) {
      (replaced += text.substr(0, dollar)) += *value;
      text.remove_prefix(end + (braced ? 1 : 0));
    } else {
      replaced += text.substr(0, end);
      text.remove_prefix(end);
    }
  }
  return replaced += text;
}

}  // namespace

EnvironmentValues::EnvironmentValues() {
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=');
    values_.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
}

std::optional<std::string> EnvironmentValues::find(const std::string& name) const {
  const auto found = values_.find(name);
  return found != values_.end() ? std::optional(found->second) : std::nullopt;
}

std::string EnvironmentValues::expand(std::string_view text) const {
  return replace_variables(text, [this](const std::string& name) { return find(name); });
}

std::string EnvironmentValues::freeze(std::string_view text) const {
  return replace_variables(text, [this](const std::string& name) -> std::optional<std::string> {
    const std::optional<std::string> value = find(name);
    if (!value || value->find_first_of("#;$\r") != std::string::npos) return std::nullopt;
    std::string escaped;
    for (const char c : *value) escaped.append(c == '%' ? 2 : 1, c);
    return escaped;
  });
}

std::optional<std::string> EnvironmentValues::first_blank(std::string_view text) const {
  std::optional<std::string> blank;
  replace_variables(text, [&](const std::string& name) {
    if (!blank && find(name).value_or("").empty()) blank = name;
    return std::nullopt;
  });
  return blank;
}

}  // namespace squall
