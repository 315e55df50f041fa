// Searches in ranges.
#pragma once

#include <algorithm>
#include <vector>

namespace squall {

inline void sort_unique(std::vector<int>& list) {
  std::sort(list.begin(), list.end());
  list.erase(std::unique(list.begin(), list.end()), list.end());
}

// Returns the index of `number` in an ascending list, or -1 if it is not there.
inline int position_in(const std::vector<int>& list, int number) {
  if (number >= 0 && number < std::ssize(list) && list[number] == number) return number;
  const auto found = std::lower_bound(list.begin(), list.end(), number);
  return found != list.end() && *found == number ? static_cast<int>(found - list.begin()) : -1;
}

// This is C++23's std::ranges::contains.
template <class Range, class Value>
bool contains(const Range& range, const Value& value) {
  return std::find(range.begin(), range.end(), value) != range.end();
}

}  // namespace squall
