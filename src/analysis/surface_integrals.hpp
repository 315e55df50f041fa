// The forces on a boundary, their moments, and the mass that flows through.
#pragma once

#include "analysis/probe.hpp"
#include "discretisation/discretisation.hpp"
#include "parallel/device_reduction.hpp"

namespace squall {

class SurfaceIntegrals {
 public:
  struct Surface {
    int boundary;
    Rule rule;
    Point origin;                                     // Moments are taken about this point.
    std::optional<Viscosity<double>> viscosity = {};  // With a viscosity, friction is included.
  };

  // Reserves room for `rows` rows, each of which holds the integrals at one time.
  SurfaceIntegrals(const Job& job, const Discretisation& discretisation, double gamma,
                   const Surface& surface, int rows);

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
  struct Plan;
  SurfaceIntegrals(const Job& job, double gamma, const std::optional<Viscosity<double>>& viscosity,
                   const Plan& plan, int rows);

  Gas<double> gas_;
  std::optional<Viscosity<double>> viscosity_;
  Probe probe_;
  std::vector<SurfacePoint> host_points_;
  Buffer<SurfacePoint> points_;
  DeviceReduction reduction_;
  Pointwise<SampleSurface> sample_;
  std::optional<Pointwise<SampleFriction>> sample_friction_;
};

}  // namespace squall
