#include "io/output/name_pattern.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <variant>

#include "base/text.hpp"

namespace squall {
namespace {

// The first alternative stands for a field without a name, which is refused.
struct PatternField {
  std::variant<std::monostate, std::string_view, double, std::int64_t> value;
};

// Refuses nested fields, and numbers of five digits or more: such a width could fill the memory.
bool is_modest(const std::string& spec) {
  const auto is_digit = [](char c, char /*unused*/) { return c >= '0' && c <= '9'; };
  return spec.find('{') == std::string::npos &&
         std::search_n(spec.begin(), spec.end(), 5, '0', is_digit) == spec.end();
}

// fmt's specifications follow Python's, with two exceptions: a bare real is spelt differently, and
// Python lets an integer take a real's format. A real's format must end in a type letter, or fmt
// and Python would disagree.
std::string format_field(const PatternField& field, const std::string& spec) {
  const bool is_real_format = spec.find_last_of("eEfFgG") + 1 == spec.size() && !spec.empty();
  const auto as = [&](auto number) { return fmt::format(fmt::runtime("{:" + spec + '}'), number); };
  const auto* text = std::get_if<std::string_view>(&field.value);
  const auto* real = std::get_if<double>(&field.value);
  const auto* whole = std::get_if<std::int64_t>(&field.value);
  if (text && spec.empty()) return std::string(*text);
  if (real && spec.empty()) return format_real(*real);
  if (real && is_real_format && is_modest(spec)) return as(*real);
  if (whole && is_modest(spec) && !spec.ends_with('c'))
    return is_real_format ? as(static_cast<double>(*whole)) : as(*whole);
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

template <class... Fields>
std::string fill_pattern(std::string_view pattern, std::string_view advice,
                         const Fields&... fields) {
  try {
    return fmt::format(fmt::runtime(pattern), PatternField{}, fields...);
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
