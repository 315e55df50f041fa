#include "settings/shock_settings.hpp"

#include "base/text.hpp"
#include "kernels/physics/boundary/vacuum.hpp"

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

// A limit that the file states is absolute, as in PyFR. The others scale with the flow, so that the
// answer does not depend on the units. No default is stored, since no number would mean the same.
EntropyLimits<double> read_entropy_limits(const Section& section, Precision precision) {
  const bool is_single = precision == Precision::single;
  const Floor<double> above_vacuum{is_single ? tiny<float> : tiny<double>, is_single ? 1e-4 : 1e-6};
  const auto read_floor = [&](const std::string& key) {
    return section.has(key) ? Floor<double>{section.non_negative(key), 0} : above_vacuum;
  };
  // The minimum entropy at an element's points varies by less than this in resolved smooth flow.
  constexpr double entropy_slack = 1e-3;
  // PyFR's two bisections filter more than a shock needs, which costs a transonic airfoil 3% of its
  // lift. A file that states PyFR's tolerance gets them, and so PyFR's answer.
  const char* const bisections = section.has("e-tol") ? "2" : "8";
  constexpr double max_bisections = 60;  // By then the bracket is below round-off.
  return {read_floor("d-min"),
          read_floor("p-min"),
          section.has("e-tol") ? Floor<double>{-section.limit("e-tol"), 1}
                               : Floor<double>{0, 1 - entropy_slack},
          section.limit("f-tol", "0.0001"),
          static_cast<int>(std::min(section.limit("niters", bisections), max_bisections)),
          section.word("formulation", {"nonlinear", "linearised"}, {}, "nonlinear") == "nonlinear"};
}

}  // namespace

void read_shock_capturing(Config& config, Settings& settings) {
  const Section solver = config.section("solver");
  const Section section = config.section("solver-entropy-filter");
  const bool is_named = solver.has("shock-capturing");
  const std::string choice = solver.word(
      "shock-capturing", {"none", "entropy-filter", "artificial-viscosity"}, {}, "none");
  if (choice == "artificial-viscosity") {
    const auto artificial =
        read_artificial_viscosity(config.section("solver-artificial-viscosity"), settings.order);
    if (std::optional<ViscousSettings>& viscous = settings.physics.viscous) {
      viscous->artificial = artificial;
    } else if (artificial) {
      viscous = artificial_terms(config.section("solver-interfaces"), *artificial);
    }
  }
  if (choice != "entropy-filter" || settings.order == 0) {
    if (is_named) section.mark_used(section.keys());
    return;
  }
  if (settings.anti_aliasing.any())
    throw solver.error("anti-alias", "cannot be used with the entropy filter; remove one");
  settings.physics.entropy_filter = read_entropy_limits(section, settings.precision);
}

RiemannSettings read_riemann(const Section& section, const Settings& settings, double epsilon) {
  RiemannSettings riemann{section.choice("riemann-solver", riemann_solvers), 0};
  if (settings.physics.entropy_filter) {
    const Floor<double>& floor = settings.physics.entropy_filter->pressure;
    riemann.min_pressure = floor.factor == 0 ? floor.offset : 0;
  } else if (riemann.solver == RiemannSolver::exact) {
    riemann.min_pressure = section.positive_real("p-min", format_real(5 * epsilon));
  }
  return riemann;
}

}  // namespace squall
