// Measures the forces on the boundary that a fluidforce section describes.
#pragma once

#include "analysis/surface_integrals.hpp"
#include "run/simulation_view.hpp"

namespace squall {

// Returns the name of a fluidforce section's boundary.
std::string measured_boundary(const Section& section);

class ForceMeter {
 public:
  // The force coefficients refer to this free stream and length.
  struct Reference {
    Point direction;
    Point lift;    // This is at right angles to the stream and to the span, which is along z.
    double force;  // rho |v|^2 area/2
    double length;
    std::optional<double> pressure;
  };

  // Reserves room for `rows` measurements. `find_ambient_load` must follow.
  ForceMeter(const Section& section, const SimulationView& simulation, int rows);

  // Finds the load of the ambient pressure alone, which the coefficients leave out. Collective.
  void find_ambient_load(const Section& section, const Communicator& world);

  // The last `coefficient_count` columns are cl, cd and perhaps cm.
  std::vector<std::string> columns() const;
  int coefficient_count() const { return reference_ ? (has_moment_ ? 3 : 2) : 0; }

  void record(const FlowView& flow, const Moment& moment) const;

  // Returns [row][column], and waits for the device. Collective.
  std::vector<double> collect(int rows) const;

  // Returns the last `count` values of some rows, with their names.
  std::vector<Named<double>> last_columns(const std::vector<double>& rows, int count) const;

 private:
  int dimensions_;
  bool has_moment_;
  bool is_viscous_;
  std::optional<Reference> reference_;
  SurfaceIntegrals integrals_;
  Load ambient_;
};

}  // namespace squall
