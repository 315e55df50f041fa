#include "solver/settings.hpp"

#include <algorithm>
#include <limits>

#include "config/expression.hpp"

namespace squall {
namespace {

constexpr double epsilon = std::numeric_limits<double>::epsilon();

const Choices<Precision> precisions{
    {{"single", Precision::single}, {"double", Precision::double_}}};

const Choices<RiemannSolver> riemann_solvers{
    {{"rusanov", RiemannSolver::rusanov}, {"hllc", RiemannSolver::hllc}},
    {"hll", "roe", "roem", "exact"}};

const Choices<PointFamily> line_families{
    {{"gauss-legendre", PointFamily::gauss_legendre},
     {"gauss-legendre-lobatto", PointFamily::gauss_legendre_lobatto}}};

const Choices<PointFamily> triangle_families{
    {{"williams-shunn", PointFamily::williams_shunn}, {"alpha-opt", PointFamily::alpha_opt}}};

PointFamily read_family(const Section& section, const std::string& key,
                        const Choices<PointFamily>& families, int order) {
  const PointFamily family = section.choice(key, families);
  if (order < lowest_order(family)) {
    throw section.error(key, fmt::format("{} needs an order of 1 or more; at order 0 use {}",
                                         families.name_of(family), families.built.front().name));
  }
  return family;
}

TimeSettings read_time(const Section& section) {
  section.word("formulation", {"std", "explicit"}, {"dual", "implicit"}, "std");
  section.word("controller", {"none"}, {"pi", "cfl"}, "none");
  const TimeSettings time{section.real("tstart", "0.0"), section.real("tend"),
                          section.positive_real("dt"), section.positive_real("dt-min", "1e-12")};
  if (time.end < time.start) {
    throw section.error("tend", fmt::format("{} is before tstart, {}", time.end, time.start));
  }
  if (time.step < 16 * epsilon * std::max(std::abs(time.start), std::abs(time.end))) {
    throw section.error("dt", fmt::format("{} is too small to advance the time", time.step));
  }
  return time;
}

// These would change the answer, so they may not be passed over.
void refuse_unbuilt_features(Config& config) {
  config.section("solver").refuse("anti-alias", "none");
  config.section("solver").refuse("shock-capturing", "none");
  config.section("soln-filter").refuse("nsteps", "0");
  for (const char* key : {"quad-deg", "quad-deg-quad", "quad-deg-tri"}) {
    config.section("soln-ics").refuse(key, "0");
  }
  for (const char* key : {"rho", "rhou", "rhov", "E"}) {
    config.section("solver-source-terms").refuse(key, "0");
  }
  for (const std::string& name : config.sections_starting("solver-plugin-")) {
    throw config.section(name).error("", "Squall does not support this plugin; remove the section");
  }
}

}  // namespace

double TimeSettings::tolerance() const {
  const double largest = std::max(std::abs(start), std::abs(end));
  const double round_off = epsilon * largest * (end - start) / step;
  return std::min(1e-3 * step, std::max(least_step, round_off));
}

Settings read_settings(Config& config) {
  Settings settings;
  const Section solver = config.section("solver");
  solver.word("system", {"euler"}, {"navier-stokes", "ac-euler", "ac-navier-stokes"});
  settings.order = solver.integer("order", 0, highest_order);
  refuse_unbuilt_features(config);

  const Section backend = config.section("backend");
  settings.precision = backend.choice("precision", precisions, "double");
  settings.kernels = backend.choice("kernels", kernel_choices, "auto");
  settings.periodic_halo = backend.boolean("periodic-halo", "false");

  const Section constants = config.section("constants");
  settings.gamma = evaluate_constant(constants, "gamma");
  if (!(settings.gamma > 1 && std::isfinite(settings.gamma))) {
    throw constants.error("gamma", fmt::format("must be greater than 1, not {}", settings.gamma));
  }

  const Section integrator = config.section("solver-time-integrator");
  settings.scheme = integrator.choice("scheme", schemes());
  settings.time = read_time(integrator);
  settings.riemann_solver =
      config.section("solver-interfaces").choice("riemann-solver", riemann_solvers);
  settings.flux_points = read_family(config.section("solver-interfaces-line"), "flux-pts",
                                     line_families, settings.order);
  return settings;
}

PointFamily read_solution_points(Config& config, Shape shape, int order) {
  return read_family(config.section(fmt::format("solver-elements-{}", shape_name(shape))),
                     "soln-pts", shape == Shape::quad ? line_families : triangle_families, order);
}

void pass_over_foreign_settings(Config& config) {
  for (const char* prefix :
       {"constants", "backend-openmp", "backend-hip", "backend-opencl", "backend-metal",
        "solver-elements-", "solver-interfaces-", "solver-entropy-filter",
        "solver-artificial-viscosity", "soln-filter"}) {
    for (const std::string& name : config.sections_starting(prefix)) {
      config.section(name).pass_over(config.section(name).keys());
    }
  }
  config.section("backend").pass_over({"memory-model", "autotune-ifac", "collect-wait-times",
                                       "collect-wait-times-len", "rank-allocator"});
  config.section("backend-cuda")
      .pass_over({"cflags", "cublas-nkerns", "gimmik-nkerns", "gimmik-nbench", "gimmik-max-nnz",
                  "block-1d", "block-2d"});
  config.section("solver").pass_over({"viscosity-correction"});
  config.section("solver-interfaces").pass_over({"ldg-beta", "ldg-tau", "p-min"});
  config.section("solver-time-integrator")
      .pass_over({"atol", "rtol", "errest-norm", "safety-fact", "min-fact", "max-fact", "pi-alpha",
                  "pi-beta", "dt-max"});
}

}  // namespace squall
