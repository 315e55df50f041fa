#include "element/quadrature.hpp"

#include <algorithm>
#include <map>

namespace squall {
namespace {

struct Candidate {
  PointFamily family;
  int degree;
  Rule rule;
};

// Returns the product of a rule with a line rule along a further axis.
Rule extruded(const Rule& base, const Rule& line, int axis) {
  Rule rule;
  for (std::size_t j = 0; j < line.points.size(); ++j) {
    for (std::size_t i = 0; i < base.points.size(); ++i) {
      rule.points.emplace_back(madd(line.points[j].x, unit_vector(axis), base.points[i]));
      rule.weights.push_back(base.weights[i] * line.weights[j]);
    }
  }
  return rule;
}

void add_gauss_rules(Domain domain, std::vector<Candidate>& candidates) {
  constexpr std::array max_line_points{20, 14, 10};
  const int dimensions = domain ? dimensions_of(*domain) : 1;
  for (const PointFamily family :
       {PointFamily::gauss_legendre, PointFamily::gauss_legendre_lobatto}) {
    const int fixed_ends = 2 * min_order(family);
    for (int n = min_order(family) + 1; n <= max_line_points[dimensions - 1]; ++n) {
      const Rule line = line_rule(family, n);
      Rule rule = line;
      for (int axis = 1; axis < dimensions; ++axis) rule = extruded(rule, line, axis);
      candidates.push_back({family, 2 * n - 1 - fixed_ends, rule});
    }
  }
}

void add_williams_shunn_rules(std::vector<Candidate>& candidates) {
  constexpr std::array<int, max_order + 1> degrees{1, 2, 4, 5, 7, 8, 10, 12, 14};
  const double* weights = williams_shunn_weights().data();
  for (int order = 0; order <= max_order; ++order) {
    const std::vector<Point> points =
        solution_points(Shape::tri, PointFamily::williams_shunn, order);
    candidates.push_back({PointFamily::williams_shunn,
                          degrees[order],
                          {points, {weights, weights + points.size()}}});
    weights += points.size();
  }
}

// Returns a point's images under the symmetries of the shape. A triangle's are in PyFR's order,
// since some rules serve as solution points.
std::vector<Point> images(Shape shape, Point point) {
  const double x = point.x;
  const double y = point.y;
  const double z = -1 - x - y;
  if (shape == Shape::tri) return {{x, y}, {y, x}, {z, y}, {y, z}, {z, x}, {x, z}};
  return {{x, y}, {-x, y}, {x, -y}, {-x, -y}, {y, x}, {-y, x}, {y, -x}, {-y, -x}};
}

void add_symmetric_rules(Shape shape, std::vector<Candidate>& candidates) {
  std::map<int, Rule> rules;
  for (const Orbit& orbit : symmetric_rules(shape)) {
    Rule& rule = rules[orbit.degree];
    for (const Point& image : images(shape, orbit.point)) {
      const auto is_same = [&](const Point& other) { return length(other - image) < 1e-12; };
      if (std::any_of(rule.points.begin(), rule.points.end(), is_same)) continue;
      rule.points.push_back(image);
      rule.weights.push_back(orbit.weight);
    }
  }
  for (const auto& [degree, rule] : rules)
    candidates.push_back({PointFamily::witherden_vincent, degree, rule});
}

}  // namespace

std::vector<double> Rule::abscissae() const {
  std::vector<double> values(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) values[i] = points[i].x;
  return values;
}

Rule line_rule(PointFamily family, int points) {
  Rule rule{{}, line_weights(family, points - 1)};
  for (const double x : line_points(family, points - 1)) rule.points.emplace_back(x, 0);
  return rule;
}

PointSet family_points(Domain domain, PointFamily family, int order) {
  return {
      {domain ? solution_points(*domain, family, order) : line_rule(family, order + 1).points, {}},
      family};
}

bool are_same(std::span<const Point> a, std::span<const Point> b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](Point p, Point q) { return length(p - q) < 1e-12; });
}

std::optional<Rule> choose_rule(Domain domain, const RuleRequest& request) {
  std::vector<Candidate> candidates;
  domain == Shape::tri ? add_williams_shunn_rules(candidates) : add_gauss_rules(domain, candidates);
  if (domain && dimensions_of(*domain) == 2) add_symmetric_rules(*domain, candidates);

  std::erase_if(candidates, [&](const Candidate& candidate) {
    const auto points = static_cast<int>(candidate.rule.points.size());
    return candidate.family != request.family.value_or(candidate.family) ||
           candidate.degree < request.degree.value_or(0) ||
           points != request.points.value_or(points);
  });
  if (candidates.empty()) return std::nullopt;
  return std::min_element(candidates.begin(), candidates.end(),
                          [](const auto& a, const auto& b) {
                            return std::pair(a.rule.points.size(), -a.degree) <
                                   std::pair(b.rule.points.size(), -b.degree);
                          })
      ->rule;
}

}  // namespace squall
