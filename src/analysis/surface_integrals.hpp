// The forces on a boundary, and their moments.
#pragma once

#include "analysis/surface.hpp"
#include "parallel/device_reduction.hpp"

namespace squall {

class SurfaceIntegrals {
 public:
  // Reserves room for `rows` rows, each of which holds the integrals at one time. With a viscosity,
  // friction is included.
  SurfaceIntegrals(const Job& job, Surface surface, double gamma,
                   const std::optional<Viscosity<double>>& viscosity, int rows);

  void record(const SolutionViews& solution, const Moment& moment) const;
  void record_friction(const SolutionViews& solution, const Gradient<SolutionViews>& gradient,
                       const Moment& moment) const;

  // A unit load is what a pressure of 1 exerts. It is zero on a closed boundary.
  struct UnitLoad {
    Point force;
    double moment;
    bool is_zero;  // The load is zero to within round-off.
  };
  // Sums the unit load over the ranks. Collective.
  UnitLoad unit_load(const Communicator& world) const;

  int terms() const { return viscosity_ ? surface_terms : friction_x; }

  // Returns [row][SurfaceTerm], `terms()` to a row, and waits for the device. Collective.
  std::vector<double> collect(int rows) const;

 private:
  Surface surface_;
  Gas<double> gas_;
  std::optional<Viscosity<double>> viscosity_;
  DeviceReduction reduction_;
  Pointwise<SampleSurface> sample_;
  std::optional<Pointwise<SampleFriction>> sample_friction_;
};

}  // namespace squall
