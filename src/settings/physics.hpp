// The equations that are solved, with the terms that couple and stabilise the elements.
#pragma once

#include "config/program.hpp"
#include "kernels/eddies.hpp"
#include "kernels/filter/arguments.hpp"
#include "settings/viscous_settings.hpp"

namespace squall {

// The slab of the eddies lies round `centre`, and is turned about the unit `axis`.
struct Turbulence {
  EddyModel eddies;
  Point centre;
  Point axis;
  double degrees;
};

struct Physics {
  bool has_source() const { return source || turbulence; }
  bool is_navier_stokes() const { return viscous && viscous->is_physical; }

  double gamma = 0;
  RiemannSettings riemann = {};
  std::optional<ViscousSettings> viscous = {};
  std::optional<EntropyLimits<double>> entropy_filter = {};
  std::optional<Program> source = {};  // Its inputs are x, y, z, t and the conserved variables.
  std::optional<Turbulence> turbulence = {};
};

}  // namespace squall
