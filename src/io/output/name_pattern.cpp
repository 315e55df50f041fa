#include "io/output/name_pattern.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <stdexcept>
#include <variant>

#include "base/text.hpp"

namespace squall {
namespace {

// The first alternative stands for a field without a name, which is refused.
struct PatternField {
  std::variant<std::monostate, std::string_view, double, std::int64_t> value;
};

// fmt's specifications follow Python's. These are the ones on which the two agree.
std::string format_field(const PatternField& field, const std::string& spec) {
  static const std::regex whole_form(R"(([^{}]?[<>^])?[-+ ]?\d{0,3}[dxXob]?)");
  static const std::regex real_form(R"(([^{}]?[<>^])?[-+ ]?\d{0,3}(\.\d\d?)?[eEfFgG])");
  const auto is = [&](const std::regex& form) { return std::regex_match(excerpt(spec), form); };
  const auto as = [&](auto number) { return fmt::format(fmt::runtime("{:" + spec + '}'), number); };
  const auto* text = std::get_if<std::string_view>(&field.value);
  const auto* real = std::get_if<double>(&field.value);
  const auto* whole = std::get_if<std::int64_t>(&field.value);
  if (text && spec.empty()) return std::string(*text);
  if (real && spec.empty()) return format_real(*real);
  if (whole && is(whole_form)) return as(*whole);
  if ((real || whole) && is(real_form)) return as(real ? *real : static_cast<double>(*whole));
  throw fmt::format_error("a field has no name, or a format that does not suit it");
}

}  // namespace
}  // namespace squall

template <>
struct fmt::formatter<squall::PatternField> {
  auto parse(format_parse_context& context) {
    const auto* const end = std::find(context.begin(), context.end(), '}');
    spec.assign(context.begin(), end);
    return end;
  }

  auto format(const squall::PatternField& field, format_context& context) const {
    return fmt::format_to(context.out(), "{}", squall::format_field(field, spec));
  }

  std::string spec;
};

namespace squall {
namespace {

// fmt 12 sees the name of an argument only in an rvalue.
template <class... Fields>
std::string fill_pattern(std::string_view pattern, std::string_view advice, Fields&&... fields) {
  try {
    return fmt::format(fmt::runtime(pattern), PatternField{}, std::forward<Fields>(fields)...);
  } catch (const fmt::format_error&) {
    throw std::invalid_argument(fmt::format(
        "cannot fill in '{}'; {}, and write {{{{ or }}}} for a brace", excerpt(pattern), advice));
  }
}

}  // namespace

std::string format_name(std::string_view pattern, double t, std::int64_t n) {
  return fill_pattern(pattern, "use t or n, as in {t:.2f}, {t} or {n:04d}",
                      fmt::arg("t", PatternField{t}), fmt::arg("n", PatternField{n}));
}

std::string format_command_word(std::string_view pattern, std::string_view solution,
                                std::string_view mesh, double t) {
  return fill_pattern(pattern, "use {soln}, {mesh} or {t}",
                      fmt::arg("soln", PatternField{solution}),
                      fmt::arg("mesh", PatternField{mesh}), fmt::arg("t", PatternField{t}));
}

}  // namespace squall
