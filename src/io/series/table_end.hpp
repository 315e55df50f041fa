// Where a table stood when a solution was written.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace squall {

// A mark is a row's finite numbers in ascending order. It tells the row from another run's,
// whatever the order of the columns.
using RowMark = std::vector<double>;

inline RowMark mark_of(std::vector<double> numbers) {
  std::erase_if(numbers, [](double number) { return !std::isfinite(number); });
  std::sort(numbers.begin(), numbers.end());
  return numbers;
}

struct TableEnd {
  // Says whether `row` is the last row. A file may have been saved again with only six digits.
  bool is_met_by(const RowMark& row) const {
    const auto are_close = [](double a, double b) { return std::abs(a - b) <= 1e-5 * std::abs(a); };
    return last_row.empty() ||
           std::equal(last_row.begin(), last_row.end(), row.begin(), row.end(), are_close);
  }

  double time;
  RowMark last_row;  // The mark is empty if the row is not known.
};

}  // namespace squall
