// A field in colours, with axes and a colour bar.
#pragma once

#include "post/image.hpp"
#include "post/raster.hpp"

namespace squall {

struct PictureOptions {
  std::string field;  // if empty, the flow's first
  std::optional<Window> window;
  std::optional<std::array<double, 2>> range;  // by default, that of the values in view
  int size = 1000;                             // of the window's longer side, in pixels
  bool shows_mesh = false;
  bool shows_partitions = false;
};

Image draw_picture(const StoredFlow& flow, const PictureOptions& options);

}  // namespace squall
