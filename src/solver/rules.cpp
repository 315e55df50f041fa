#include "solver/rules.hpp"

namespace squall {
namespace {

using enum PointFamily;

constexpr int highest_degree = 99;

const Choices<PointFamily> all_families{{{"gauss-legendre", gauss_legendre},
                                         {"gauss-legendre-lobatto", gauss_legendre_lobatto},
                                         {"williams-shunn", williams_shunn},
                                         {"alpha-opt", alpha_opt},
                                         {"witherden-vincent", witherden_vincent}}};

Choices<PointFamily> families(Domain domain, bool for_quadrature) {
  Choices<PointFamily> choices = all_families;
  std::erase_if(choices.built, [&](const Named<PointFamily>& family) {
    if (family.value == witherden_vincent) return !for_quadrature || domain == on_line;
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

}  // namespace

PointFamily read_point_family(const Section& section, Domain domain, int order) {
  const std::string key = domain == on_line ? "flux-pts" : "soln-pts";
  const Choices<PointFamily> choices = families(domain, false);
  const PointFamily family = section.choice(key, choices);
  if (order < lowest_order(family)) {
    throw section.error(key, fmt::format("{} needs an order of 1 or more; at order 0 use {}",
                                         choices.name_of(family), choices.built.front().name));
  }
  return family;
}

Rule read_anti_aliasing_rule(const Section& section, Domain domain, int order) {
  RuleRequest request;
  if (section.has("quad-pts")) request.family = section.choice("quad-pts", families(domain, true));
  if (section.has("quad-deg")) request.degree = section.integer("quad-deg", 0, highest_degree);
  if (section.has("quad-npts")) request.points = section.count("quad-npts");
  if (!request.degree && !request.points) {
    if (request.family) throw section.error("quad-pts", "needs quad-deg or quad-npts beside it");
    request.degree = 2 * order + 2;
    if (domain == Shape::quad) request.family = gauss_legendre;
  }
  return require_rule(section, request.points ? "quad-npts" : "quad-deg", domain, request);
}

std::optional<Rule> read_rule(const Section& section, Domain domain, PointFamily family,
                              int default_degree) {
  // alpha-opt has no weights.
  RuleRequest request{.family = family == alpha_opt ? witherden_vincent : family};
  if (const std::string key = "quad-pts-" + type_name(domain); section.has(key)) {
    request.family = section.choice(key, families(domain, true));
  }
  section.pass_over({"quad-deg"});
  for (const std::string& key : {"quad-deg-" + type_name(domain), std::string("quad-deg")}) {
    request.degree = section.has(key) ? section.integer(key, 0, highest_degree) : 0;
    if (request.degree > 0) return require_rule(section, key, domain, request);
  }
  if (default_degree == 0) return std::nullopt;
  return choose_rule(domain, {request.family, default_degree});
}

}  // namespace squall
