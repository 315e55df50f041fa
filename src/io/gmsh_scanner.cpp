#include "io/gmsh_scanner.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace squall {
namespace {

bool is_space(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}

}  // namespace

std::string_view GmshScanner::word() {
  while (position_ < text_.size() && is_space(text_[position_])) ++position_;
  const std::size_t first = position_;
  while (position_ < text_.size() && !is_space(text_[position_])) ++position_;
  return text_.substr(first, position_ - first);
}

std::string_view GmshScanner::rest_of_line() {
  const std::size_t first = position_;
  while (position_ < text_.size() && text_[position_] != '\n' && text_[position_] != '\r') {
    ++position_;
  }
  return trim(text_.substr(first, position_ - first));
}

std::int64_t GmshScanner::integer() {
  const std::string_view found = word();
  const auto number = parse_number<std::int64_t>(found);
  if (!number || *number == INT64_MIN) throw unexpected("a whole number", found);
  return *number;
}

double GmshScanner::real() {
  const std::string_view found = word();
  const auto number = parse_number<double>(found);
  if (!number || !std::isfinite(*number)) throw unexpected("a finite number", found);
  return *number;
}

std::size_t GmshScanner::count() {
  const std::int64_t number = integer();
  if (number < 0 || static_cast<std::size_t>(number) > (text_.size() - position_) / 2) {
    throw error(fmt::format("the rest of the file cannot hold {} items; it is cut short or damaged",
                            number));
  }
  return number;
}

void GmshScanner::expect(std::string_view keyword) {
  const std::string_view found = word();
  if (found != keyword) throw unexpected(keyword, found);
}

void GmshScanner::expect_line_end() {
  const std::string_view rest = rest_of_line();
  if (!rest.empty()) throw unexpected("the end of the line", rest);
}

void GmshScanner::skip_past(std::string_view keyword) {
  for (std::string_view found = word(); found != keyword; found = word()) {
    if (found.empty()) throw unexpected(excerpt(keyword), found);
  }
}

Error GmshScanner::error(std::string_view problem) const {
  const auto line = 1 + std::count(text_.begin(), text_.begin() + position_, '\n');
  return bad_input("{}:{}: {}", file_, line, problem);
}

Error GmshScanner::unexpected(std::string_view wanted, std::string_view found) const {
  if (found.empty()) {
    return error(fmt::format("the file ends where {} should be; save or copy it again", wanted));
  }
  return error(fmt::format("expected {}, not '{}'", wanted, excerpt(found)));
}

}  // namespace squall
