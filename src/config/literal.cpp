#include "config/literal.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "base/text.hpp"

namespace squall {
namespace {

template <class Item>
std::vector<Item> parse_list(std::string_view text, Item (LiteralScanner::*read)()) {
  LiteralScanner scanner(text);
  // A tuple of points need not be in brackets.
  LiteralScanner inner = scanner;
  const auto opens = [&] { return inner.accept("[") || inner.accept("("); };
  if (!opens()) scanner.fail("a list of points, [(x, y), ...],");
  std::string_view close;
  if (opens()) close = scanner.accept("[") ? "]" : scanner.accept("(") ? ")" : "";
  const auto ends = [&] { return close.empty() ? scanner.at_end() : scanner.accept(close); };

  std::vector<Item> items{(scanner.*read)()};
  while (!ends()) {
    scanner.expect(",");
    if (ends()) break;
    items.push_back((scanner.*read)());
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

Vec2<double> LiteralScanner::point() {
  const bool is_list = accept("[");
  if (!is_list && !accept("(")) fail("a point, (x, y),");
  const double x = number();
  expect(",");
  const double y = number();
  accept(",");
  if (!accept(is_list ? "]" : ")")) fail("the end of a point of two coordinates");
  return {x, y};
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

Vec2<double> parse_point(std::string_view text) {
  LiteralScanner scanner(text);
  const Vec2<double> point = scanner.point();
  scanner.expect_end();
  return point;
}

std::vector<Vec2<double>> parse_points(std::string_view text) {
  return parse_list(text, &LiteralScanner::point);
}

std::vector<std::vector<double>> parse_tuples(std::string_view text) {
  return parse_list(text, &LiteralScanner::tuple);
}

}  // namespace squall
