#include "settings/viscous_settings.hpp"

#include "config/expression.hpp"

namespace squall {

bool is_viscous(const Section& solver) {
  return solver.word("system", {"euler", "navier-stokes"}, {"ac-euler", "ac-navier-stokes"}) ==
         "navier-stokes";
}

std::optional<Viscosity<double>> read_viscosity(Config& config, double gamma) {
  const Section solver = config.section("solver");
  if (!is_viscous(solver)) return std::nullopt;
  const Section constants = config.section("constants");
  Viscosity<double> viscosity{
      evaluate_constant(constants, "mu"), gamma / evaluate_positive(constants, "Pr"),
      solver.word("viscosity-correction", {"none", "sutherland"}, {}, "none") == "sutherland", 1,
      0};
  if (viscosity.mu < 0) throw constants.error("mu", "may not be negative");
  if (!viscosity.follows_sutherland) return viscosity;
  viscosity.reference_energy = evaluate_positive(constants, "cpTref") / gamma;
  viscosity.sutherland_energy = evaluate_constant(constants, "cpTs") / gamma;
  if (viscosity.sutherland_energy < 0) throw constants.error("cpTs", "may not be negative");
  return viscosity;
}

Ldg<double> read_ldg(const Section& interfaces) {
  const double beta = interfaces.real("ldg-beta");
  return {0.5 + beta, 0.5 - beta, interfaces.real("ldg-tau")};
}

std::optional<ArtificialViscosity> read_artificial_viscosity(const Section& section, int order) {
  if (order == 0) return std::nullopt;
  return {{section.non_negative("max-artvisc"),
           std::log10(section.positive_real("s0") / std::pow(order, 4)),
           section.positive_real("kappa")}};
}

}  // namespace squall
