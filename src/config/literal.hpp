// Values written as Python literals, such as [(0.5, 1), (2, 3)].
#pragma once

#include <string_view>
#include <vector>

#include "base/point.hpp"

namespace squall {

// Everything here throws std::invalid_argument, saying what is wrong with the text.
class LiteralScanner {
 public:
  explicit LiteralScanner(std::string_view text) : rest_(text) {}

  bool accept(std::string_view token);
  void expect(std::string_view token);
  bool at_end() const;
  void expect_end();
  [[noreturn]] void fail(std::string_view wanted) const;

  double number();
  Point point(int dimensions);  // Its coordinates are in parentheses or in brackets.
  std::vector<double> tuple();

 private:
  std::string_view rest_;
};

Point parse_point(std::string_view text, int dimensions);
std::vector<Point> parse_points(std::string_view text, int dimensions);
std::vector<std::vector<double>> parse_tuples(std::string_view text);

}  // namespace squall
