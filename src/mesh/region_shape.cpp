#include "mesh/region_shape.hpp"

#include <fmt/format.h>

#include <numbers>
#include <stdexcept>

#include "config/literal.hpp"

namespace squall {
namespace {

constexpr int max_terms = 200;

// Parses a region shape by recursive descent:
//   union = term {("+" | "-") term}
//   term  = "(" union ")" | shape "(" arguments ["," "rot" "=" degrees] ")"
class RegionShapeParser {
 public:
  explicit RegionShapeParser(std::string_view text) : scanner_(text) {}

  RegionShape parse() {
    RegionShape region_shape = sum();
    scanner_.expect_end();
    return region_shape;
  }

 private:
  RegionShape sum() {
    RegionShape region_shape = term();
    while (true) {
      const bool adds = scanner_.accept("+");
      if (!adds && !scanner_.accept("-")) return region_shape;
      region_shape = [adds, a = std::move(region_shape), b = term()](Point point) {
        return adds ? a(point) || b(point) : a(point) && !b(point);
      };
    }
  }

  RegionShape term() {
    if (++terms_ > max_terms) {
      throw std::invalid_argument(
          fmt::format("there are more than {} shapes and brackets", max_terms));
    }
    RegionShape region_shape = scanner_.accept("(") ? sum() : turned(shape());
    scanner_.expect(")");
    return region_shape;
  }

  RegionShape shape() {
    if (scanner_.accept("box")) return box();
    if (scanner_.accept("sphere")) return ellipse(true);
    if (scanner_.accept("ellipsoid")) return ellipse(false);
    scanner_.fail("box, sphere or ellipsoid");
  }

  RegionShape box() {
    scanner_.expect("(");
    const Point low = scanner_.point();
    scanner_.expect(",");
    const Point high = scanner_.point();
    if (low.x > high.x || low.y > high.y) {
      throw std::invalid_argument("a box needs its lower left corner first, then its upper right");
    }
    return [=](Point p) { return low.x <= p.x && p.x <= high.x && low.y <= p.y && p.y <= high.y; };
  }

  RegionShape ellipse(bool is_round) {
    scanner_.expect("(");
    const Point centre = scanner_.point();
    const auto radius = [&] {
      scanner_.expect(",");
      const double value = scanner_.number();
      if (value <= 0) throw std::invalid_argument("a radius must be positive");
      return value;
    };
    const double a = radius();
    const double b = is_round ? a : radius();
    return [=](Point p) { return std::hypot((p.x - centre.x) / a, (p.y - centre.y) / b) <= 1; };
  }

  // Applies an optional "rot", which turns the shape anticlockwise about the origin.
  RegionShape turned(RegionShape region_shape) {
    if (!scanner_.accept(",") || !scanner_.accept("rot")) return region_shape;
    scanner_.expect("=");
    const double angle = scanner_.number() * std::numbers::pi / 180;
    return [region_shape = std::move(region_shape),
            axis = Point{std::cos(angle), std::sin(angle)}](Point p) {
      return region_shape({dot(axis, p), cross(axis, p)});
    };
  }

  LiteralScanner scanner_;
  int terms_ = 0;
};

}  // namespace

RegionShape parse_region_shape(std::string_view text) {
  return RegionShapeParser(text).parse();
}

}  // namespace squall
