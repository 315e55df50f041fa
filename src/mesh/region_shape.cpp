#include "mesh/region_shape.hpp"

#include <fmt/format.h>

#include <optional>
#include <stdexcept>

#include "config/literal.hpp"

namespace squall {
namespace {

constexpr int max_terms = 200;

// Parses a region shape by recursive descent:
//   union = term {("+" | "-") term}
//   term  = "(" union ")" | shape "(" arguments ["," "rot" "=" angles] ")"
class RegionShapeParser {
 public:
  RegionShapeParser(std::string_view text, int dimensions)
      : scanner_(text), dimensions_(dimensions) {}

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
    if (scanner_.accept("sphere")) return ellipsoid(true);
    if (scanner_.accept("ellipsoid")) return ellipsoid(false);
    if (dimensions_ == 2) scanner_.fail("box, sphere or ellipsoid");
    if (scanner_.accept("conical_frustum")) return frustum(std::nullopt);
    if (scanner_.accept("cylinder")) return frustum(1);
    if (scanner_.accept("cone")) return frustum(0);
    scanner_.fail("box, sphere, ellipsoid, cylinder, cone or conical_frustum");
  }

  Point point_after(std::string_view token) {
    scanner_.expect(token);
    return scanner_.point(dimensions_);
  }

  double radius(bool may_be_zero = false) {
    scanner_.expect(",");
    const double value = scanner_.number();
    if (value < 0 || (value == 0 && !may_be_zero))
      throw std::invalid_argument("a radius must be positive");
    return value;
  }

  RegionShape box() {
    const Point low = point_after("(");
    const Point high = point_after(",");
    const auto ascends = [](Point a, Point b) { return a.x <= b.x && a.y <= b.y && a.z <= b.z; };
    if (!ascends(low, high))
      throw std::invalid_argument("a box needs its lower left corner first, then its upper right");
    return [=](Point p) { return ascends(low, p) && ascends(p, high); };
  }

  RegionShape ellipsoid(bool is_round) {
    const Point centre = point_after("(");
    const double a = radius();
    const double b = is_round ? a : radius();
    const double c = is_round || dimensions_ == 2 ? a : radius();
    return [=](Point p) {
      const Point offset = p - centre;
      return std::hypot(std::hypot(offset.x / a, offset.y / b), offset.z / c) <= 1;
    };
  }

  // The second radius is given, unless it is this multiple of the first.
  RegionShape frustum(std::optional<double> taper) {
    const Point start = point_after("(");
    const Point axis = point_after(",") - start;
    const double first = radius(!taper);
    const double second = taper ? *taper * first : radius(first > 0);
    if (length(axis) == 0) throw std::invalid_argument("the two ends must differ");
    return [=](Point p) {
      const double along = dot(p - start, axis) / dot(axis, axis);
      return along >= 0 && along <= 1 &&
             length(p - start - along * axis) <= std::lerp(first, second, along);
    };
  }

  // Applies an optional "rot", which turns the shape about the origin by R_z R_y R_x. Its angles
  // are in that order, and a plane shape has only the first.
  RegionShape turned(RegionShape region_shape) {
    if (!scanner_.accept(",") || !scanner_.accept("rot")) return region_shape;
    scanner_.expect("=");
    const Point degrees = dimensions_ == 3 ? scanner_.point(3) : Point(scanner_.number(), 0);
    return [region_shape = std::move(region_shape), degrees](Point p) {
      for (int i = 0; i < 3; ++i) p = rotated(p, unit_vector(2 - i), -degrees[i]);
      return region_shape(p);
    };
  }

  LiteralScanner scanner_;
  int dimensions_;
  int terms_ = 0;
};

}  // namespace

RegionShape parse_region_shape(std::string_view text, int dimensions) {
  return RegionShapeParser(text, dimensions).parse();
}

}  // namespace squall
