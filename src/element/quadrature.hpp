// Quadrature rules on the reference line and shapes.
#pragma once

#include <optional>

#include "element/point_sets.hpp"

namespace squall {

struct Rule {
  std::vector<Point> points;  // On the line, y is 0.
  std::vector<double> weights;

  std::vector<double> abscissae() const;
};

// A domain is a reference shape or, if it is empty, the reference line.
using Domain = std::optional<Shape>;
inline constexpr Domain on_line;

constexpr Domain face_domain(int dimensions) {
  return dimensions == 3 ? Domain(Shape::quad) : on_line;
}

// A set of solution or flux points comes from a family, or is listed in the case.
struct PointSet {
  Rule rule;           // The rule has weights only if the case listed them.
  PointFamily family;  // For listed points, quadrature rules come from this family by default.
  bool is_listed = false;
};

PointSet family_points(Domain domain, PointFamily family, int order);

// Says whether two lists hold the same points in the same order, to round-off.
bool are_same(std::span<const Point> a, std::span<const Point> b);

// A rule must meet each requirement that is given.
struct RuleRequest {
  std::optional<PointFamily> family = {};
  std::optional<int> degree = {};  // A higher degree will do.
  std::optional<int> points = {};
};

// Returns the matching rule with the fewest points and, among those, the highest degree.
std::optional<Rule> choose_rule(Domain domain, const RuleRequest& request);

Rule line_rule(PointFamily family, int points);

// An orbit is one point of a fully symmetric rule, which stands for all its images.
struct Orbit {
  int degree;
  Point point;
  double weight;
};

std::span<const Orbit> symmetric_rules(Shape shape);

}  // namespace squall
