// The forces on a boundary, and their moments.
#pragma once

#include "analysis/surface.hpp"
#include "parallel/device_reduction.hpp"

namespace squall {

struct Load {
  Point force;
  Point moment;

  // Reads a load's terms; see load_terms.
  static Load of(const double* terms, int dimensions) {
    return {Point::load(terms, dimensions),
            dimensions == 3 ? Point::load(terms + 3, 3) : Point(0, 0, terms[2])};
  }
};

class SurfaceIntegrals {
 public:
  // Reserves room for `rows` rows, each of which holds the integrals at one time. With a viscosity,
  // friction is included.
  SurfaceIntegrals(const Job& job, Surface surface, double gamma,
                   const std::optional<Viscosity<double>>& viscosity, int rows);

  void record(const SolutionViews& solution, const Moment& moment) const;
  void record_friction(const SolutionViews& solution, const GradientViews& gradient,
                       const Moment& moment) const;

  // A unit load is what a pressure of 1 exerts. Returns nothing if that is zero to within
  // round-off, as on a closed boundary. Collective.
  std::optional<Load> unit_load(const Communicator& world) const;

  // A row has the load of the pressure, and then any load of friction.
  int terms() const { return (viscosity_ ? 2 : 1) * load_terms(surface_.dimensions()); }

  // Returns [row][term], and waits for the device. Collective.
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
