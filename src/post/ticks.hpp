// Round numbers along an axis.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <vector>

namespace squall {

struct Tick {
  double value;
  std::string label;
};

// Returns about `count` ticks, whose spacing is 1, 2 or 5 times a power of ten.
inline std::vector<Tick> round_ticks(double low, double high, double count) {
  const double min_step = (high - low) / std::max(count, 2.0);
  const double decade = std::pow(10, std::floor(std::log10(min_step)));
  const double multiple = min_step < 1.4 * decade ? 1
                          : min_step < 3 * decade ? 2
                          : min_step < 7 * decade ? 5
                                                  : 10;
  const double step = multiple * decade;
  const double first = std::ceil(low / step - 1e-9);
  std::vector<Tick> ticks;
  for (int i = 0; i <= 2 * count + 4 && (first + i) * step <= high + 1e-9 * step; ++i) {
    const double value = (first + i) * step;
    ticks.push_back({value, fmt::format("{:.12g}", value)});
  }
  return ticks;
}

}  // namespace squall
