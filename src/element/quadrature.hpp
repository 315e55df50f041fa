// Quadrature rules on the reference line and shapes.
#pragma once

#include <optional>

#include "element/point_sets.hpp"

namespace squall {

struct Rule {
  std::vector<Point> points;  // on the line, y is 0
  std::vector<double> weights;

  std::vector<double> abscissae() const;
};

// A shape, or the line.
using Domain = std::optional<Shape>;
inline constexpr Domain on_line;

// Solution or flux points: a family's, or those that a case lists.
struct PointSet {
  Rule rule;           // it has weights only if they were listed
  PointFamily family;  // for a list, the one that quadrature rules are taken from by default
  bool is_listed = false;
};

PointSet family_points(Domain domain, PointFamily family, int order);

// To round-off, and in the same order.
bool are_same(std::span<const Point> a, std::span<const Point> b);

// Whatever is given must hold.
struct RuleRequest {
  std::optional<PointFamily> family = {};
  std::optional<int> degree = {};  // or more
  std::optional<int> points = {};
};

// The fewest points for a degree, and otherwise the highest degree.
std::optional<Rule> choose_rule(Domain domain, const RuleRequest& request);

Rule line_rule(PointFamily family, int points);

// One point of a fully symmetric rule, which stands for all its images.
struct Orbit {
  int degree;
  Point point;
  double weight;
};

std::span<const Orbit> symmetric_rules(Shape shape);

}  // namespace squall
