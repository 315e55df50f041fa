// A picture in memory, to draw on and save. Pixel (i, j) covers [i, i + 1) x [j, j + 1), with y
// downwards. Whatever falls outside is left out.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace squall {

using Colour = std::array<std::uint8_t, 3>;

inline constexpr Colour black{0, 0, 0};
inline constexpr Colour white{255, 255, 255};

Colour mix(const Colour& from, const Colour& to, double fraction);

class Image {
 public:
  static constexpr int text_height = 14;  // A capital letter is this many pixels high.

  Image(int width, int height);

  void paint(int x, int y, const Colour& colour, double opacity = 1);
  void fill(int x, int y, int width, int height, const Colour& colour);

  // `anchor` is the fraction of the text that lies left of x, and y is its middle.
  void print(int x, int y, std::string text, double anchor = 0);

  void write_png(const std::filesystem::path& path) const;

 private:
  int width_;
  int height_;
  std::vector<Colour> pixels_;
};

}  // namespace squall
