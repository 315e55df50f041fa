// Small operations on text.
#pragma once

#include <charconv>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace squall {

inline constexpr std::string_view white_space = " \t\r\n\f\v";

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);

// Returns the pieces between separators, each trimmed.
std::vector<std::string> split(std::string_view text, char separator);

// Makes a user's text fit for a message: one short line with no control characters.
std::string excerpt(std::string_view text);

// Joins an excerpt of each name with commas. An empty list gives "none".
std::string listed(const std::vector<std::string>& names);

// Counts the insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b);

// Returns "; did you mean 'x'?" if a candidate is close to the word, and otherwise "".
std::string suggestion(std::string_view word, const std::vector<std::string>& candidates);

// Returns the shortest text that reads back exactly, as Python spells it: 1.0, 0.25, 1e-12.
std::string format_real(double value);

// Formats 1234567 as "1,234,567".
std::string with_commas(long long number);

// Formats a count with its noun, as in "1 face" or "1,234 faces".
std::string counted(long long number, std::string_view noun, std::string_view plural = {});

std::optional<std::string> environment_variable(const std::string& name);

// Returns the number that the whole text spells, if it spells one. The locale has no effect.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number value{};
  const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (status != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

// Returns the seconds in 90, 90s, 45m, 2h or 1d, or in Slurm's forms M:S, H:M:S and D-H:M:S.
std::optional<double> parse_duration(std::string_view text);

}  // namespace squall
