// The names of the Riemann solvers and the boundary conditions. Code that only passes a choice on
// includes this file, and so is not compiled again when a formula changes.
#pragma once

namespace squall {

enum class RiemannSolver : int { rusanov, hll, hllc, roe, roem, exact };

struct RiemannSettings {
  RiemannSolver solver;
  double min_pressure;  // This floor applies to the exact solver's iterations.

  // A kernel that knows this to be false is compiled without the flux of isothermal walls.
  bool has_isothermal_walls = true;
};

enum class BoundaryType : int {
  slip_wall,
  characteristic,
  supersonic_inflow,
  supersonic_outflow,
  subsonic_inflow,
  subsonic_outflow,
  total_inflow,
  adiabatic_wall,
  isothermal_wall,
};

}  // namespace squall
