// The keys of the viscous terms, which artificial viscosity gives to the Euler equations too.
#pragma once

#include <optional>

#include "config/config.hpp"
#include "kernels/physics/artificial_viscosity.hpp"
#include "kernels/physics/ldg.hpp"

namespace squall {

struct ViscousSettings {
  Viscosity<double> viscosity;
  Ldg<double> ldg;
  std::optional<ArtificialViscosity> artificial = {};
  bool is_physical = true;
};

bool is_viscous(const Section& solver);

// Returns nothing for the Euler equations.
std::optional<Viscosity<double>> read_viscosity(Config& config, double gamma);

Ldg<double> read_ldg(const Section& interfaces);

// Returns the viscous terms of the Euler equations, which are those of artificial viscosity alone.
ViscousSettings artificial_terms(const Section& interfaces, const ArtificialViscosity& artificial);

// Returns nothing at order 0, where the shock sensor has no modes to judge by.
std::optional<ArtificialViscosity> read_artificial_viscosity(const Section& section, int order);

}  // namespace squall
