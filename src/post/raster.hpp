// What each pixel of a window onto a flow shows.
#pragma once

#include "post/flow_points.hpp"

namespace squall {

using Window = Box;

// Returns the bounding box of the nodes of the flow's elements.
Box bounds_of(const StoredFlow& flow);

// Returns the plane that is asked for, or else the one half-way along z. It refuses one in 2D.
Slice choose_slice(const StoredFlow& flow, const Box& bounds, const std::optional<Slice>& wanted);

// A plane that lies in the faces of elements is moved just inside those towards the middle.
Slice clear_of_faces(const Slice& slice, const Box& bounds);

// Pixels are square, and go row by row from the top left.
class Raster {
 public:
  // The window's longer side gets `pixels` pixels.
  Raster(const StoredFlow& flow, const Slice& slice, const Window& window, int pixels);

  int width() const { return width_; }
  int height() const { return height_; }
  Point to_pixels(Point position) const;

  // Returns the quantity (a vector's magnitude) at each pixel's centre, or NaN outside the flow.
  std::vector<double> values(const FlowQuantity& quantity) const;

  enum class Lines { faces, partitions };

  // Returns the fraction of each pixel that lines of `line_width` cover.
  std::vector<float> coverage(Lines lines, double line_width) const;

 private:
  // Visits each element that may be in view, with its cut in pixels.
  void each_element(const std::function<void(Shape, int, const Cut&)>& visit) const;

  void cover(FlowPoint hit, const std::array<Cut::Vertex, 3>& triangle);
  void stroke(std::vector<float>& coverage, Point from, Point to, double line_width) const;

  const StoredFlow& flow_;
  Slice slice_;
  Point top_left_;
  double scale_;
  int width_;
  int height_;
  std::vector<FlowPoint> hits_;
};

}  // namespace squall
