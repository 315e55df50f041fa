#include "solver/shock_settings.hpp"

#include "base/log.hpp"
#include "io/name_pattern.hpp"

namespace squall {
namespace {

const Choices<RiemannSolver> riemann_solvers{{{"rusanov", RiemannSolver::rusanov},
                                              {"hll", RiemannSolver::hll},
                                              {"hll-classic", RiemannSolver::hll},
                                              {"hllc", RiemannSolver::hllc},
                                              {"roe", RiemannSolver::roe},
                                              {"roe-classic", RiemannSolver::roe},
                                              {"roem", RiemannSolver::roem},
                                              {"exact", RiemannSolver::exact}}};

}  // namespace

void read_shock_capturing(Config& config, Settings& settings) {
  const Section solver = config.section("solver");
  const Section section = config.section("solver-entropy-filter");
  const bool is_named = solver.has("shock-capturing");
  const std::size_t choice = solver.word(
      "shock-capturing", {"none", "entropy-filter", "artificial-viscosity"}, {}, "none");
  if (choice == 2 && settings.viscous) {
    settings.viscous->artificial =
        read_artificial_viscosity(config.section("solver-artificial-viscosity"), settings.order);
  } else if (choice == 2) {
    log::warning(solver
                     .error("shock-capturing",
                            "artificial-viscosity does nothing for the Euler equations; "
                            "entropy-filter captures shocks")
                     .what());
  }
  if (choice != 1 || settings.order == 0) {
    if (is_named) section.pass_over(section.keys());
    return;
  }
  if (settings.anti_aliasing.any())
    throw solver.error("anti-alias", "cannot be used with the entropy filter; remove one");

  constexpr double most_bisections = 60;  // after which the bracket is below round-off
  settings.entropy_filter = {
      {section.non_negative("d-min", "1e-06"), section.non_negative("p-min", "1e-06"),
       section.limit("e-tol", "1e-06"), section.limit("f-tol", "0.0001"),
       static_cast<int>(std::min(section.limit("niters", "2"), most_bisections)),
       section.word("formulation", {"nonlinear", "linearised"}, {}, "nonlinear") == 0}};
}

RiemannSettings read_riemann(const Section& section, const Settings& settings, double epsilon) {
  RiemannSettings riemann{section.choice("riemann-solver", riemann_solvers), 0};
  if (settings.entropy_filter) {
    riemann.least_pressure = settings.entropy_filter->least_pressure;
  } else if (riemann.solver == RiemannSolver::exact) {
    riemann.least_pressure = section.positive_real("p-min", format_real(5 * epsilon));
  }
  return riemann;
}

}  // namespace squall
