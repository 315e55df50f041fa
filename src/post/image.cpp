#include "post/image.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_easy_font.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cmath>
#include <new>

#include "os/pending_file.hpp"

namespace squall {

Colour mix(const Colour& from, const Colour& to, double fraction) {
  Colour mixed{};
  for (std::size_t i = 0; i < mixed.size(); ++i)
    mixed[i] = static_cast<std::uint8_t>(std::lround(from[i] + fraction * (to[i] - from[i])));
  return mixed;
}

Image::Image(int width, int height)
    : width_(width), height_(height), pixels_(static_cast<std::size_t>(width) * height, white) {}

void Image::paint(int x, int y, const Colour& colour, double opacity) {
  if (x < 0 || x >= width_ || y < 0 || y >= height_) return;
  Colour& pixel = pixels_[static_cast<std::size_t>(y) * width_ + x];
  pixel = mix(pixel, colour, opacity);
}

void Image::fill(int x, int y, int width, int height, const Colour& colour) {
  for (int row = y; row < y + height; ++row) {
    for (int column = x; column < x + width; ++column) paint(column, row, colour);
  }
}

void Image::print(int x, int y, std::string text, double anchor) {
  struct Corner {
    float x, y, z;
    std::array<unsigned char, 4> colour;
  };
  constexpr int scale = 2;
  constexpr std::size_t max_strokes = 16;  // No letter has more.
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  std::vector<std::array<Corner, 4>> strokes(max_strokes * text.size());
  strokes.resize(stb_easy_font_print(0, 0, text.data(), nullptr, strokes.data(),
                                     static_cast<int>(strokes.size() * sizeof(strokes[0]))));

  const int left = x - static_cast<int>(anchor * scale * stb_easy_font_width(text.data()));
  const auto pixels = [](float units) { return scale * static_cast<int>(units); };
  for (const auto& [first, second, opposite, last] : strokes) {
    fill(left + pixels(first.x), y - text_height / 2 + pixels(first.y),
         pixels(opposite.x - first.x), pixels(opposite.y - first.y), black);
  }
}

void Image::write_png(const std::filesystem::path& path) const {
  write_file(path, [&](std::FILE* file) {
    const auto put = [](void* to, void* bytes, int count) {
      std::fwrite(bytes, 1, count, static_cast<std::FILE*>(to));
    };
    if (stbi_write_png_to_func(put, file, width_, height_, sizeof(Colour), pixels_.data(), 0) == 0)
      throw std::bad_alloc();
  });
}

}  // namespace squall
