#include "io/output/name_pattern.hpp"

#include <fmt/format.h>

#include <regex>
#include <stdexcept>

#include "base/text.hpp"

namespace squall {
namespace {

// fmt's format specifications follow Python's. These are the ones on which the two agree.
std::string format_field(const std::string& field, double t, std::int64_t n) {
  if (field == "t" || field == "t:") return format_real(t);
  static const std::regex whole(R"(n(:([^{}]?[<>^])?[-+ ]?\d{0,3}[dxXob]?)?)");
  static const std::regex real(R"([tn]:([^{}]?[<>^])?[-+ ]?\d{0,3}(\.\d\d?)?[eEfFgG])");
  const auto is = [&](const std::regex& form) {
    return field.size() < 20 && std::regex_match(field, form);
  };
  if (is(whole)) return fmt::format(fmt::runtime('{' + field.substr(1) + '}'), n);
  if (is(real)) {
    return fmt::format(fmt::runtime('{' + field.substr(1) + '}'),
                       field.front() == 't' ? t : static_cast<double>(n));
  }
  throw std::invalid_argument(fmt::format(
      "cannot format {{{}}}; use t or n, as in {{t:.2f}}, {{t}} or {{n:04d}}", excerpt(field)));
}

}  // namespace

std::string format_fields(std::string_view pattern,
                          const std::function<std::string(const std::string&)>& fill) {
  std::string name;
  while (!pattern.empty()) {
    const std::size_t close = pattern.starts_with('{') ? pattern.find('}') : std::string_view::npos;
    if (pattern.starts_with("{{") || pattern.starts_with("}}")) {
      name += pattern.front();
      pattern.remove_prefix(2);
    } else if (close != std::string_view::npos) {
      name += fill(std::string(pattern.substr(1, close - 1)));
      pattern.remove_prefix(close + 1);
    } else if (pattern.starts_with('{') || pattern.starts_with('}')) {
      throw std::invalid_argument("a brace has no partner; write {{ or }} for the character");
    } else {
      name += pattern.front();
      pattern.remove_prefix(1);
    }
  }
  return name;
}

std::string format_name(std::string_view pattern, double t, std::int64_t n) {
  return format_fields(pattern,
                       [&](const std::string& field) { return format_field(field, t, n); });
}

std::string format_real(double value) {
  const std::string text = fmt::format("{}", value);
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

}  // namespace squall
