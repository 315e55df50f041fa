// The equations that are solved, with the terms that couple and stabilise the elements.
#pragma once

#include "config/program.hpp"
#include "kernels/filter/arguments.hpp"
#include "settings/viscous_settings.hpp"

namespace squall {

struct Physics {
  bool is_navier_stokes() const { return viscous && viscous->is_physical; }

  double gamma = 0;
  RiemannSettings riemann = {};
  std::optional<ViscousSettings> viscous = {};
  std::optional<EntropyLimits<double>> entropy_filter = {};
  std::optional<Program> source = {};  // Its inputs are x, y, t and the conserved variables.
};

}  // namespace squall
