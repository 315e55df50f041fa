// A field in colours, with axes and a colour bar.
#pragma once

#include "post/image.hpp"
#include "post/raster.hpp"

namespace squall {

struct PictureOptions {
  std::string field;           // The default is the flow's first quantity.
  std::optional<Slice> slice;  // The default is half-way along z.
  std::optional<Window> window;
  std::optional<std::array<double, 2>> range;  // The default is that of the values in view.
  int size = 1000;  // The window's longer side has this number of pixels.
  bool shows_mesh = false;
  bool shows_partitions = false;
};

// Returns the ends of the colour scale that the picture would have.
std::array<double, 2> colour_range(const StoredFlow& flow, const PictureOptions& options);

Image draw_picture(const StoredFlow& flow, const PictureOptions& options);

}  // namespace squall
