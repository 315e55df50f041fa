#include "io/gmsh/scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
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

template <class Value>
Value GmshScanner::binary() {
  std::array<char, sizeof(Value)> bytes{};
  if (text_.size() - position_ < bytes.size()) throw unexpected("a number", "");
  position_ += text_.copy(bytes.data(), bytes.size(), position_);
  if (is_swapped_) std::reverse(bytes.begin(), bytes.end());
  return std::bit_cast<Value>(bytes);
}

void GmshScanner::make_binary(int size_bytes) {
  size_bytes_ = size_bytes;
  begin_data();
  const std::int64_t one = integer();
  is_swapped_ = one == 1 << 24;
  if (one != 1 && !is_swapped_)
    throw error("the file says that it is binary, but is not; save it again");
}

void GmshScanner::begin_data() {
  if (!is_binary()) return;
  if (!text_.substr(position_).starts_with('\n')) {
    throw error(
        "the line ends of this binary file have been changed, or it is cut short; copy it again, "
        "as binary");
  }
  ++position_;
  in_data_ = true;
}

std::int64_t GmshScanner::size() {
  if (!in_data_) return integer();
  const std::int64_t number = size_bytes_ == 4 ? binary<std::uint32_t>() : binary<std::int64_t>();
  if (number < 0) throw error("a count or a tag is out of range; the file is damaged");
  return number;
}

std::int64_t GmshScanner::integer() {
  if (in_data_) return binary<std::int32_t>();
  const std::string_view found = word();
  const auto number = parse_number<std::int64_t>(found);
  if (!number || *number == INT64_MIN) throw unexpected("a whole number", found);
  return *number;
}

void GmshScanner::skip_reals(std::size_t count) {
  for (; count > 0; --count) in_data_ ? void(binary<double>()) : void(word());
}

double GmshScanner::real() {
  if (in_data_) {
    const auto number = binary<double>();
    if (!std::isfinite(number)) throw unexpected("a finite number", fmt::to_string(number));
    return number;
  }
  const std::string_view found = word();
  const auto number = parse_number<double>(found);
  if (!number || !std::isfinite(*number)) throw unexpected("a finite number", found);
  return *number;
}

std::size_t GmshScanner::require_room(std::int64_t number) const {
  if (number < 0 || static_cast<std::size_t>(number) > (text_.size() - position_) / 2) {
    throw error(fmt::format("the rest of the file cannot hold {} items; it is cut short or damaged",
                            number));
  }
  return number;
}

void GmshScanner::expect(std::string_view keyword) {
  in_data_ = false;
  const std::string_view found = word();
  if (found != keyword) throw unexpected(keyword, found);
}

void GmshScanner::expect_line_end() {
  if (in_data_) return;
  const std::string_view rest = rest_of_line();
  if (!rest.empty()) throw unexpected("the end of the line", rest);
}

void GmshScanner::skip_past(std::string_view keyword) {
  in_data_ = false;
  for (std::string_view found = word(); found != keyword; found = word()) {
    if (found.empty()) throw unexpected(excerpt(keyword), found);
  }
}

Error GmshScanner::error(std::string_view problem) const {
  if (is_binary()) return bad_input("{}: byte {}: {}", file_, position_, problem);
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
