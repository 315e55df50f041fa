#include "config/literal.hpp"

#include <fmt/format.h>

#include <array>
#include <stdexcept>

#include "base/text.hpp"

namespace squall {
namespace {

const char* point_pattern(int dimensions) {
  return dimensions == 3 ? "(x, y, z)" : "(x, y)";
}

template <class Read>
auto parse_list(std::string_view text, int dimensions, const Read& read) {
  LiteralScanner scanner(text);
  // A tuple of points need not be in brackets.
  LiteralScanner inner = scanner;
  const auto opens = [&] { return inner.accept("[") || inner.accept("("); };
  if (!opens())
    scanner.fail(fmt::format("a list of points, [{}, ...],", point_pattern(dimensions)));
  std::string_view close;
  if (opens()) close = scanner.accept("[") ? "]" : scanner.accept("(") ? ")" : "";
  const auto ends = [&] { return close.empty() ? scanner.at_end() : scanner.accept(close); };

  std::vector<decltype(read(scanner))> items{read(scanner)};
  while (!ends()) {
    scanner.expect(",");
    if (ends()) break;
    items.push_back(read(scanner));
  }
  scanner.expect_end();
  return items;
}

}  // namespace

bool LiteralScanner::accept(std::string_view token) {
  rest_ = trim(rest_);
  if (!rest_.starts_with(token)) return false;
  rest_.remove_prefix(token.size());
  return true;
}

void LiteralScanner::expect(std::string_view token) {
  if (!accept(token)) fail(fmt::format("'{}'", token));
}

bool LiteralScanner::at_end() const {
  return trim(rest_).empty();
}

void LiteralScanner::expect_end() {
  if (!at_end()) fail("nothing more");
}

void LiteralScanner::fail(std::string_view wanted) const {
  const std::string place =
      trim(rest_).empty() ? "the end" : fmt::format("'{}'", excerpt(trim(rest_)));
  throw std::invalid_argument(fmt::format("expected {} at {}", wanted, place));
}

double LiteralScanner::number() {
  rest_ = trim(rest_);
  const std::string_view text = rest_.substr(0, rest_.find_first_of(",)]"));
  const std::optional<double> value = parse_number<double>(trim(text));
  if (!value || !std::isfinite(*value)) fail("a plain number");
  rest_.remove_prefix(text.size());
  return *value;
}

Point LiteralScanner::point(int dimensions) {
  const bool is_list = accept("[");
  if (!is_list && !accept("(")) fail(fmt::format("a point, {},", point_pattern(dimensions)));
  std::array<double, 3> values{number()};
  for (int axis = 1; axis < dimensions; ++axis) {
    if (!accept(",")) fail(fmt::format("',' and the {} coordinate", axis_names[axis]));
    values[axis] = number();
  }
  accept(",");
  if (!accept(is_list ? "]" : ")"))
    fail(fmt::format("the end of a point of {} coordinates", dimensions == 3 ? "three" : "two"));
  return Point::load(values.data(), dimensions);
}

std::vector<double> LiteralScanner::tuple() {
  const std::string_view close = accept("[") ? "]" : accept("(") ? ")" : "";
  if (close.empty()) fail("a point in parentheses");
  std::vector<double> numbers{number()};
  while (!accept(close)) {
    expect(",");
    if (accept(close)) break;
    numbers.push_back(number());
  }
  return numbers;
}

Point parse_point(std::string_view text, int dimensions) {
  LiteralScanner scanner(text);
  const Point point = scanner.point(dimensions);
  scanner.expect_end();
  return point;
}

std::vector<Point> parse_points(std::string_view text, int dimensions) {
  return parse_list(text, dimensions,
                    [&](LiteralScanner& scanner) { return scanner.point(dimensions); });
}

std::vector<std::vector<double>> parse_tuples(std::string_view text) {
  return parse_list(text, 2, [](LiteralScanner& scanner) { return scanner.tuple(); });
}

}  // namespace squall
