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
    Point origin;                                     // of moments
    std::optional<Viscosity<double>> viscosity = {};  // if friction is wanted
  };

  // There is room for so many rows, each of which is one look at the solution.
  SurfaceIntegrals(const Job& job, const Discretisation& discretisation, double gamma,
                   const Surface& surface, int rows);

  void record(const SolutionViews& solution, int row) const;
  void record_friction(const SolutionViews& solution, const Gradient<SolutionViews>& gradient,
                       int row) const;

  // What a pressure of 1 exerts: nothing, on a closed boundary. Collective.
  struct UnitLoad {
    Point force;
    double moment;
    bool is_zero;  // to round-off
  };
  UnitLoad unit_load(const Communicator& world) const;

  int terms() const { return viscosity_ ? surface_terms : friction_x; }

  // [row][SurfaceTerm, of `terms()`]. Collective, and waits for the device.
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
