#include "base/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <numeric>
#include <regex>

#include "base/errors.hpp"

namespace squall {
namespace {

constexpr std::size_t max_excerpt_bytes = 100;

}  // namespace

std::string_view trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(white_space);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(white_space) + 1 - first);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (std::size_t first = 0; first <= text.size();) {
    const std::size_t end = std::min(text.find(separator, first), text.size());
    pieces.emplace_back(trim(text.substr(first, end - first)));
    first = end + 1;
  }
  return pieces;
}

std::string excerpt(std::string_view text) {
  std::size_t end = std::min(text.size(), max_excerpt_bytes);
  const auto continues_character = [&] { return end < text.size() && (text[end] & 0xC0) == 0x80; };
  // The cut must not fall inside a UTF-8 character.
  while (end + 3 > max_excerpt_bytes && continues_character()) --end;
  std::string shown(text.substr(0, end));
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char c) { return std::iscntrl(c) != 0; }, ' ');
  return text.size() > max_excerpt_bytes ? shown + "..." : shown;
}

std::string listed(const std::vector<std::string>& names) {
  std::vector<std::string> shown(names.size());
  std::transform(names.begin(), names.end(), shown.begin(), excerpt);
  return names.empty() ? "none" : fmt::to_string(fmt::join(shown, ", "));
}

// This is the optimal string alignment distance. Only the last three rows of its table are kept.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> last = row;
  std::vector<std::size_t> earlier = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    earlier.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1), last[j] + 1, row[j - 1] + 1});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], earlier[j - 2] + 1);
    }
  }
  return row.back();
}

std::string suggestion(std::string_view word, const std::vector<std::string>& candidates) {
  if (word.size() > max_excerpt_bytes) return {};
  std::string best;
  std::size_t minimum = 1 + (word.size() + 1) / 3;
  for (const std::string& candidate : candidates) {
    const std::size_t distance = edit_distance(lower_case(word), lower_case(candidate));
    if (distance < minimum) {
      best = candidate;
      minimum = distance;
    }
  }
  return best.empty() ? best : fmt::format("; did you mean '{}'?", best);
}

std::string format_real(double value) {
  const std::string text = fmt::format("{}", value);
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

std::string with_commas(long long number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string counted(long long number, std::string_view noun, std::string_view plural) {
  if (number != 1 && !plural.empty()) return fmt::format("{} {}", with_commas(number), plural);
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::optional<std::string> environment_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  if (value == nullptr) return std::nullopt;
  return value;
}

std::optional<double> parse_duration(std::string_view text) {
  static const std::regex with_unit(R"((\d+\.?\d*|\.\d+)([smhd]?))");
  static const std::regex as_clock(R"((?:(?:(\d+)-)?(\d+):)?(\d+):([0-5]\d))");
  constexpr std::array<double, 4> units{86400, 3600, 60, 1};
  std::smatch parts;
  const std::string whole(text);
  if (whole.size() > max_excerpt_bytes) return std::nullopt;
  const auto number = [&](std::size_t i) { return parse_number<double>(parts.str(i)).value_or(0); };
  if (std::regex_match(whole, parts, with_unit)) {
    return number(1) *
           (parts.length(2) > 0 ? units[std::string_view("dhms").find(parts.str(2))] : 1);
  }
  if (!std::regex_match(whole, parts, as_clock)) return std::nullopt;
  return number(1) * units[0] + number(2) * units[1] + number(3) * units[2] + number(4);
}

}  // namespace squall
