#include "config/spelling.hpp"

#include <algorithm>
#include <numeric>

#include "base/text.hpp"

namespace squall {
namespace {

constexpr std::size_t long_word = 5;  // Shorter words, like "min" and "file", are in many names.

std::vector<std::string> words_of(std::string_view name) {
  std::string lower = lower_case(name);
  std::replace_if(
      lower.begin(), lower.end(), [](char c) { return c == '_' || c == ' ' || c == '.'; }, '-');
  return split(lower, '-');
}

std::string letters_of(const std::vector<std::string>& words) {
  return std::accumulate(words.begin(), words.end(), std::string());
}

bool has_long_word(const std::string& letters, const std::vector<std::string>& words) {
  return std::any_of(words.begin(), words.end(), [&](const std::string& word) {
    return word.size() >= long_word && letters.find(word) != std::string::npos;
  });
}

}  // namespace

bool is_typo(std::string_view typed, std::string_view name) {
  if (typed.size() > 2 * name.size() + 1 || name.size() > 2 * typed.size() + 1) return false;
  const std::vector<std::string> words = words_of(typed);
  const std::vector<std::string> others = words_of(name);
  if (std::is_permutation(words.begin(), words.end(), others.begin(), others.end())) return true;
  const std::string a = letters_of(words);
  const std::string b = letters_of(others);
  const std::size_t length = std::max(a.size(), b.size());
  return length > 1 && edit_distance(a, b) <= std::max<std::size_t>(length / 4, 1);
}

bool is_similar(std::string_view typed, std::string_view name) {
  const std::vector<std::string> words = words_of(typed);
  const std::vector<std::string> others = words_of(name);
  const std::string a = letters_of(words);
  const std::string b = letters_of(others);
  return has_long_word(a, others) || has_long_word(b, words) ||
         (std::min(a.size(), b.size()) >= long_word && (a.starts_with(b) || b.starts_with(a)));
}

}  // namespace squall
