// What each pixel of a window onto a flow shows.
#pragma once

#include "post/stored_flow.hpp"

namespace squall {

struct Window {
  Point low;
  Point high;
};

// Returns the bounding box of the nodes of the flow's elements.
Window values_of(const StoredFlow& flow);

// Pixels are square, and go row by row from the top left.
class Raster {
 public:
  // The window's longer side gets `pixels` pixels.
  Raster(const StoredFlow& flow, const Window& window, int pixels);

  int width() const { return width_; }
  int height() const { return height_; }
  Point to_pixels(Point position) const;

  // Returns the quantity (a vector's magnitude) at each pixel's centre, or NaN outside the flow.
  std::vector<double> values(const FlowQuantity& quantity) const;

  enum class Lines { faces, partitions };

  // Returns the fraction of each pixel that lines of `line_width` cover.
  std::vector<float> coverage(Lines lines, double line_width) const;

 private:
  struct Hit {
    Shape shape = Shape::quad;
    int row = -1;
    Point reference{0, 0};
  };

  // `each_element` visits each element that may be in view, with a lattice fine enough to be joined
  // by straight lines, and with that lattice's points in pixels.
  struct Lattice;
  void each_element(const std::function<void(Shape, int, const Lattice&,
                                             const std::vector<Point>&)>& visit) const;

  void cover(Hit hit, const std::array<Point, 3>& corners, const std::array<Point, 3>& references);
  void stroke(std::vector<float>& coverage, Point from, Point to, double line_width) const;

  const StoredFlow& flow_;
  Point top_left_;
  double scale_;
  int width_;
  int height_;
  std::vector<Hit> hits_;
};

}  // namespace squall
