#include "post/picture.hpp"

#include "base/text.hpp"
#include "post/ticks.hpp"

namespace squall {
namespace {

// `rising` holds samples of viridis, by van der Walt and Smith (CC0).
const std::vector<Colour> rising{{68, 1, 84},    {71, 45, 123},  {59, 82, 139},
                                 {44, 114, 142}, {33, 145, 140}, {40, 174, 128},
                                 {94, 201, 98},  {173, 220, 48}, {253, 231, 37}};
const std::vector<Colour> about_zero{
    {20, 50, 130}, {90, 150, 215}, {238, 238, 238}, {230, 125, 90}, {140, 15, 35}};

constexpr int margin_top = 50;
constexpr int margin_bottom = 50;
constexpr int bar_gap = 24;
constexpr int bar_width = 24;
constexpr int min_bar_height = 240;
constexpr int tick_length = 6;

struct ColourScale {
  Colour at_fraction(double fraction) const {
    const double place = std::clamp(fraction, 0.0, 1.0) * static_cast<double>(colours.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), colours.size() - 2);
    return mix(colours[below], colours[below + 1], place - static_cast<double>(below));
  }
  double fraction(double value) const { return (value - low) / (high - low); }

  const std::vector<Colour>& colours;
  double low;
  double high;
};

ColourScale choose_scale(const StoredFlow& flow, const std::vector<double>& values, bool is_signed,
                         const PictureOptions& options) {
  double low = std::numeric_limits<double>::infinity();
  double high = -low;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    low = std::min(low, value);
    high = std::max(high, value);
  }
  if (low > high) {
    const Box all = bounds_of(flow);
    throw bad_input("{} has no finite value in the window; its elements lie between {} and {}",
                    flow.file(), describe(all.low, flow.dimensions()),
                    describe(all.high, flow.dimensions()));
  }
  const double maximum = std::max(-low, high);
  if (is_signed) std::tie(low, high) = std::pair(-maximum, maximum);
  if (const double min_span = std::max(1e-6 * maximum, low > 0 ? 0 : 1e-12);
      high - low < min_span)  // Round-off must not show as a pattern.
    std::tie(low, high) = std::pair(low - min_span, high + min_span);
  if (options.range) std::tie(low, high) = std::tuple_cat(*options.range);
  return {is_signed ? about_zero : rising, low, high};
}

int label_width(const std::vector<Tick>& ticks) {
  std::size_t letters = 0;
  for (const Tick& tick : ticks) letters = std::max(letters, tick.label.size());
  return 12 * static_cast<int>(letters) + 4 * tick_length;
}

void draw_frame(Image& image, int x, int y, int width, int height) {
  for (const int row : {y - 1, y + height}) image.fill(x - 1, row, width + 2, 1, black);
  for (const int column : {x - 1, x + width}) image.fill(column, y, 1, height, black);
}

void draw_bar(Image& image, const ColourScale& scale, const std::vector<Tick>& ticks, int x,
              int height) {
  for (int row = 0; row < height; ++row)
    image.fill(x, margin_top + row, bar_width, 1, scale.at_fraction(1 - (row + 0.5) / height));
  draw_frame(image, x, margin_top, bar_width, height);
  for (const auto& [value, label] : ticks) {
    const int y = margin_top + static_cast<int>(height * (1 - scale.fraction(value)));
    image.fill(x + bar_width, y, tick_length, 1, black);
    image.print(x + bar_width + 2 * tick_length, y, label);
  }
}

struct FlowInView {
  FlowInView(const StoredFlow& flow, const PictureOptions& options)
      : quantity(options.field.empty() ? flow.fields().quantities().front()
                                       : flow.fields().quantity(options.field)),
        bounds(bounds_of(flow)),
        slice(choose_slice(flow, bounds, options.slice)),
        window(
            options.window.value_or(Window{slice.in_view(bounds.low), slice.in_view(bounds.high)})),
        raster(flow, clear_of_faces(slice, bounds), window, options.size),
        values(raster.values(quantity)),
        scale(choose_scale(flow, values, quantity.name == "vorticity" && quantity.components == 1,
                           options)) {}

  FlowQuantity quantity;
  Box bounds;
  Slice slice;
  Window window;
  Raster raster;
  std::vector<double> values;
  ColourScale scale;
};

}  // namespace

std::array<double, 2> colour_range(const StoredFlow& flow, const PictureOptions& options) {
  const FlowInView view(flow, options);
  return {view.scale.low, view.scale.high};
}

Image draw_picture(const StoredFlow& flow, const PictureOptions& options) {
  const FlowInView view(flow, options);
  const Window& window = view.window;
  const Raster& raster = view.raster;
  const std::vector<double>& values = view.values;
  const ColourScale& scale = view.scale;
  const int bar_height = std::max(raster.height(), min_bar_height);
  const std::vector<Tick> x_ticks =
      round_ticks(window.low.x, window.high.x, raster.width() / 140.0);
  const std::vector<Tick> y_ticks =
      round_ticks(window.low.y, window.high.y, raster.height() / 100.0);
  const std::vector<Tick> bar_ticks =
      round_ticks(scale.low, scale.high, std::min(bar_height / 50.0, 8.0));
  const int left = label_width(y_ticks);
  const int top = margin_top + (bar_height - raster.height()) / 2;
  const int bar_x = left + raster.width() + bar_gap;
  Image image(std::max(bar_x + bar_width + label_width(bar_ticks), 360),
              margin_top + bar_height + margin_bottom);

  const auto each_pixel = [&](const auto& paint) {
    for (int i = 0; i < std::ssize(values); ++i)
      paint(left + i % raster.width(), top + i / raster.width(), i);
  };
  each_pixel([&](int x, int y, int i) {
    if (!std::isnan(values[i])) image.paint(x, y, scale.at_fraction(scale.fraction(values[i])));
  });
  const auto draw_lines = [&](Raster::Lines lines, double width, const Colour& colour,
                              double opacity) {
    const std::vector<float> coverage = raster.coverage(lines, width);
    each_pixel([&](int x, int y, int i) { image.paint(x, y, colour, opacity * coverage[i]); });
  };
  if (options.shows_mesh) draw_lines(Raster::Lines::faces, 1, black, 0.5);
  if (options.shows_partitions) draw_lines(Raster::Lines::partitions, 2.5, {255, 40, 40}, 1);

  draw_frame(image, left, top, raster.width(), raster.height());
  for (const auto& [value, label] : x_ticks) {
    const int x = left + static_cast<int>(raster.to_pixels({value, 0}).x);
    image.fill(x, top + raster.height(), 1, tick_length, black);
    image.print(x, top + raster.height() + tick_length + Image::text_height, label, 0.5);
  }
  for (const auto& [value, label] : y_ticks) {
    const int y = top + static_cast<int>(raster.to_pixels({0, value}).y);
    image.fill(left - tick_length, y, tick_length, 1, black);
    image.print(left - 2 * tick_length, y, label, 1);
  }
  draw_bar(image, scale, bar_ticks, bar_x, bar_height);
  image.print(bar_x + bar_width, margin_top / 2,
              excerpt(view.quantity.name == "velocity" ? "Speed" : view.quantity.title), 1);
  std::string caption = fmt::format("t = {:.6g}", flow.time());
  if (flow.dimensions() == 3)
    caption += fmt::format(", {} = {:.6g}", axis_names[view.slice.axis], view.slice.at);
  image.print(left, margin_top / 2, caption);
  return image;
}

}  // namespace squall
