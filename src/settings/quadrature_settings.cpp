#include "settings/quadrature_settings.hpp"

#include "base/text.hpp"
#include "config/literal.hpp"
#include "element/polynomials.hpp"

namespace squall {
namespace {

using enum PointFamily;

constexpr int max_degree = 99;

const Choices<PointFamily> all_families{{{"gauss-legendre", gauss_legendre},
                                         {"gauss-legendre-lobatto", gauss_legendre_lobatto},
                                         {"williams-shunn", williams_shunn},
                                         {"alpha-opt", alpha_opt},
                                         {"witherden-vincent", witherden_vincent}}};

Choices<PointFamily> families(Domain domain, bool for_quadrature) {
  Choices<PointFamily> choices = all_families;
  std::erase_if(choices.built, [&](const Named<PointFamily>& family) {
    if (family.value == witherden_vincent)
      return for_quadrature ? domain == on_line || domain == Shape::hex : domain != Shape::tri;
    if (family.value == alpha_opt && for_quadrature) return true;
    return (family.value == williams_shunn || family.value == alpha_opt) != (domain == Shape::tri);
  });
  return choices;
}

std::string type_name(Domain domain) {
  return std::string(domain ? shape_name(*domain) : "line");
}

Rule require_rule(const Section& section, const std::string& key, Domain domain,
                  const RuleRequest& request) {
  if (std::optional<Rule> rule = choose_rule(domain, request)) return std::move(*rule);
  int degree = 1;
  while (choose_rule(domain, {.family = request.family, .degree = degree + 1})) ++degree;
  throw section.error(
      key, fmt::format("there is no such {} rule on a {}; the degree goes up to {}",
                       request.family ? all_families.name_of(*request.family) : "quadrature",
                       type_name(domain), degree));
}

bool is_list(const Section& section, const std::string& key) {
  return section.has(key) && section.text(key).find_first_of("([") != std::string::npos;
}

// The two sides of a face count its points in opposite directions, so they must be symmetric.
void arrange_on_line(std::vector<std::vector<double>>& rows) {
  std::sort(rows.begin(), rows.end());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (std::abs(rows[i][0] + rows[rows.size() - 1 - i][0]) > 1e-12 ||
        (i > 0 && rows[i][0] - rows[i - 1][0] < 1e-6)) {
      throw std::invalid_argument("the points must differ, and be symmetric about 0");
    }
  }
}

Rule read_list(const Section& section, const std::string& key, Domain domain, bool needs_weights) {
  if (domain == Shape::hex || section.name() == "solver-interfaces-quad")
    throw section.error(key, "Squall takes a list of points only in 2D; name a family");
  constexpr std::size_t max_points = 400;
  return section.parse(key, [&](const std::string& text) {
    std::vector<std::vector<double>> rows = parse_tuples(text);
    const std::size_t coordinates = domain ? 2 : 1;
    const std::size_t width = needs_weights
                                  ? coordinates + 1
                                  : std::clamp(rows.front().size(), coordinates, coordinates + 1);
    if (rows.size() > max_points || std::any_of(rows.begin(), rows.end(), [&](const auto& row) {
          return row.size() != width;
        })) {
      throw std::invalid_argument(fmt::format("expected up to {} points, each as ({}, weight){}",
                                              max_points, domain ? "x, y" : "x",
                                              needs_weights ? "" : ", or all without weights"));
    }
    if (!domain) arrange_on_line(rows);
    Rule rule;
    for (const std::vector<double>& row : rows) {
      const auto [x, y, z] = rule.points.emplace_back(Point{row[0], domain ? row[1] : 0});
      if (width > coordinates) rule.weights.push_back(row.back());
      if (std::max({std::abs(x), std::abs(y), domain == Shape::tri ? 1 + x + y : 0}) > 1 + 1e-6) {
        throw std::invalid_argument(
            "a point lies outside the reference element, whose coordinates go from -1 to 1");
      }
    }
    return rule;
  });
}

PointSet read_listed_points(const Section& section, const std::string& key, Domain domain,
                            int order) {
  const Rule rule = read_list(section, key, domain, false);
  const int needed = domain ? point_count(*domain, order) : order + 1;
  if (std::ssize(rule.points) != needed)
    throw section.error(key, fmt::format("has {} points, but order {} needs {}", rule.points.size(),
                                         order, needed));
  if (domain && !can_interpolate(*domain, order, rule.points))
    throw section.error(key, "these points do not determine a polynomial");
  return {rule, domain == Shape::tri ? witherden_vincent : gauss_legendre, true};
}

// Returns the Witherden-Vincent rule with the order's number of points, if they fix a polynomial.
std::optional<Rule> symmetric_rule(int order) {
  const std::optional<Rule> rule = choose_rule(
      Shape::tri, {.family = witherden_vincent, .points = point_count(Shape::tri, order)});
  return rule && can_interpolate(Shape::tri, order, rule->points) ? rule : std::nullopt;
}

PointSet symmetric_points(const Section& section, const std::string& key, int order) {
  if (const std::optional<Rule> rule = symmetric_rule(order))
    return {*rule, witherden_vincent, true};
  std::vector<std::string> orders;
  for (int other = 0; other <= max_order; ++other) {
    if (symmetric_rule(other)) orders.push_back(std::to_string(other));
  }
  throw section.error(
      key,
      fmt::format("witherden-vincent has solution points only at orders {}; use williams-shunn",
                  listed(orders)));
}

PointSet read_points(const Section& section, const std::string& key, Domain domain, int order) {
  if (is_list(section, key)) return read_listed_points(section, key, domain, order);
  const Choices<PointFamily> choices = families(domain, false);
  const PointFamily family = section.choice(key, choices);
  if (family == witherden_vincent) return symmetric_points(section, key, order);
  if (order < min_order(family)) {
    throw section.error(key, fmt::format("{} needs an order of 1 or more; at order 0 use {}",
                                         choices.name_of(family), choices.built.front().name));
  }
  return family_points(domain, family, order);
}

}  // namespace

PointSet read_solution_points(const Section& section, Shape shape, int order) {
  return read_points(section, "soln-pts", shape, order);
}

PointSet read_flux_points(const Section& section, int dimensions, int order) {
  return read_points(section, "flux-pts", face_domain(dimensions), order);
}

Rule read_anti_aliasing_rule(const Section& section, Domain domain, int order) {
  if (is_list(section, "quad-pts")) return read_list(section, "quad-pts", domain, true);
  RuleRequest request;
  if (section.has("quad-pts")) request.family = section.choice("quad-pts", families(domain, true));
  if (section.has("quad-deg")) request.degree = section.integer("quad-deg", 0, max_degree);
  if (section.has("quad-npts")) request.points = section.count("quad-npts");
  if (!request.degree && !request.points) {
    if (request.family) throw section.error("quad-pts", "needs quad-deg or quad-npts beside it");
    request.degree = 2 * order + 2;
    if (domain && is_tensor_product(*domain)) request.family = gauss_legendre;
  }
  return require_rule(section, request.points ? "quad-npts" : "quad-deg", domain, request);
}

std::optional<Rule> read_rule(const Section& section, Domain domain, PointFamily family,
                              int default_degree) {
  section.mark_used({"quad-deg", "quad-deg-" + type_name(domain)});
  // alpha-opt has no weights.
  RuleRequest request{.family = family == alpha_opt ? witherden_vincent : family};
  if (const std::string key = "quad-pts-" + type_name(domain); section.has(key)) {
    if (is_list(section, key)) return read_list(section, key, domain, true);
    request.family = section.choice(key, families(domain, true));
  }
  for (const std::string& key : {"quad-deg-" + type_name(domain), std::string("quad-deg")}) {
    request.degree = section.has(key) ? section.integer(key, 0, max_degree) : 0;
    if (request.degree > 0) return require_rule(section, key, domain, request);
  }
  if (default_degree == 0) return std::nullopt;
  return choose_rule(domain, {request.family, default_degree});
}

}  // namespace squall
