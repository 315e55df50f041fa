#include "post/raster.hpp"

#include <bit>

namespace squall {
namespace {

// Returns the pixels whose centres lie between `a` and `b`, as [first, last).
std::pair<int, int> centres_between(double a, double b, int count) {
  const auto clamped = [&](double at) {
    return static_cast<int>(std::clamp<double>(at, 0, count));
  };
  return {clamped(std::ceil(std::min(a, b) - 0.5)), clamped(std::floor(std::max(a, b) + 0.5))};
}

}  // namespace

Box bounds_of(const StoredFlow& flow) {
  std::vector<Point> extremes;
  std::vector<Point> nodes;
  for (const Shape shape : flow.shapes()) {
    for (const int element : flow.block(shape).elements) {
      flow.mesh().gather_nodes(shape, element, nodes);
      const auto [low, high] = box_round(nodes);
      extremes.insert(extremes.end(), {low, high});
    }
  }
  return box_round(extremes);
}

Slice choose_slice(const StoredFlow& flow, const Box& bounds, const std::optional<Slice>& wanted) {
  if (wanted && flow.dimensions() == 2)
    throw bad_input("a slice is for three dimensions, and {} has two", flow.file());
  return wanted.value_or(Slice{2, (bounds.low.z + bounds.high.z) / 2});
}

Slice clear_of_faces(const Slice& slice, const Box& bounds) {
  const double low = bounds.low[slice.axis];
  const double high = bounds.high[slice.axis];
  return {slice.axis, slice.at + std::copysign(1e-8 * (high - low), (low + high) / 2 - slice.at)};
}

Raster::Raster(const StoredFlow& flow, const Slice& slice, const Window& window, int pixels)
    : flow_(flow), slice_(slice), top_left_{window.low.x, window.high.y} {
  const Point size = window.high - window.low;
  scale_ = pixels / std::max(size.x, size.y);
  width_ = std::max(1, static_cast<int>(std::lround(scale_ * size.x)));
  height_ = std::max(1, static_cast<int>(std::lround(scale_ * size.y)));
  hits_.resize(static_cast<std::size_t>(width_) * height_);
  each_element([&](Shape shape, int row, const Cut& cut) {
    for (const auto& triangle : cut.triangles) cover({shape, row}, triangle);
  });
}

Point Raster::to_pixels(Point position) const {
  return scale_ * Point{position.x - top_left_.x, top_left_.y - position.y, position.z};
}

void Raster::each_element(const std::function<void(Shape, int, const Cut&)>& visit) const {
  constexpr double cell_pixels = 4;
  const double most_divisions = flow_.dimensions() == 2 ? 128 : 16;
  std::vector<Point> nodes;
  for (const Shape shape : flow_.shapes()) {
    const StoredFlow::Block& block = flow_.block(shape);
    std::map<int, Cutter> cutters;
    for (int row = 0; row < std::ssize(block.elements); ++row) {
      flow_.mesh().gather_nodes(shape, block.elements[row], nodes);
      for (Point& node : nodes) node = to_pixels(slice_.in_view(node));
      const auto [low, high] = box_round(nodes);
      const double size = std::hypot(high.x - low.x, high.y - low.y);
      const double bulge = size / 4;  // An edge may bulge this far between its nodes.
      if (std::min({high.x, high.y, width_ - low.x, height_ - low.y}) < -bulge) continue;
      if (!may_meet_plane({low, high})) continue;

      const auto divisions = static_cast<int>(std::bit_ceil(
          static_cast<unsigned>(std::clamp(size / cell_pixels, 1.0, most_divisions))));
      visit(shape, row,
            cutters.try_emplace(divisions, shape, divisions, block.map.value())
                .first->second.cut(nodes));
    }
  }
}

// Neighbours may divide a curved face differently, so a cell also takes any free pixel that is
// nearly in it.
void Raster::cover(FlowPoint hit, const std::array<Cut::Vertex, 3>& triangle) {
  constexpr double slack = 0.3;  // pixels
  const std::array corners{triangle[0].position, triangle[1].position, triangle[2].position};
  const auto& [a, b, c] = corners;
  const double area = cross(b - a, c - a).z;
  if (area == 0) return;
  const auto [low, high] = box_round(corners);
  const auto [left, right] = centres_between(low.x - slack, high.x + slack, width_);
  const auto [top, bottom] = centres_between(low.y - slack, high.y + slack, height_);
  const std::array sides{length(c - b), length(a - c), length(b - a)};
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) {
      const Point p{x + 0.5, y + 0.5};
      std::array weights{cross(b - p, c - p).z / area, cross(c - p, a - p).z / area,
                         cross(a - p, b - p).z / area};
      const double depth = std::abs(area) * std::min({weights[0] / sides[0], weights[1] / sides[1],
                                                      weights[2] / sides[2]});
      FlowPoint& pixel = hits_[static_cast<std::size_t>(y) * width_ + x];
      if (depth < (pixel.row < 0 ? -slack : 0)) continue;
      for (double& weight : weights) weight = std::max(weight, 0.0);
      hit.reference = (1 / (weights[0] + weights[1] + weights[2])) *
                      (weights[0] * triangle[0].reference + weights[1] * triangle[1].reference +
                       weights[2] * triangle[2].reference);
      pixel = hit;
    }
  }
}

std::vector<double> Raster::values(const FlowQuantity& quantity) const {
  return values_at(flow_, hits_, {&quantity, 1}, Interpolated::primitive);
}

std::vector<float> Raster::coverage(Lines lines, double line_width) const {
  std::vector<float> covered(hits_.size());
  const PerShape<std::vector<int>> rows = flow_.rows();
  each_element([&](Shape shape, int row, const Cut& cut) {
    const Element& element = flow_.mesh().blocks[shape].elements[flow_.block(shape).elements[row]];
    for (const auto& [face, from, to] : cut.outline) {
      const FaceLink& link = element.links[face];
      const int across = link.on_boundary() ? -1 : rows[link.shape][link.element];
      const bool parts_ranks =
          across >= 0 && flow_.block(link.shape).ranks[across] != flow_.block(shape).ranks[row];
      if (lines == Lines::faces || parts_ranks) stroke(covered, from, to, line_width);
    }
  });
  return covered;
}

void Raster::stroke(std::vector<float>& coverage, Point from, Point to, double line_width) const {
  const double reach = (line_width + 1) / 2;
  const auto [low, high] = box_round(std::array{from, to});
  const auto [left, right] = centres_between(low.x - reach, high.x + reach, width_);
  const auto [top, bottom] = centres_between(low.y - reach, high.y + reach, height_);
  const Point along = to - from;
  if (dot(along, along) == 0) return;
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) {
      const Point offset = Point{x + 0.5, y + 0.5} - from;
      const double nearest = std::clamp(dot(offset, along) / dot(along, along), 0.0, 1.0);
      float& fraction = coverage[static_cast<std::size_t>(y) * width_ + x];
      fraction = std::max(
          fraction, std::min(static_cast<float>(reach - length(offset - nearest * along)), 1.0F));
    }
  }
}

}  // namespace squall
