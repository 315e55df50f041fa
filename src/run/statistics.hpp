// How far a run has come, and how fast.
#pragma once

#include <string>

#include "run/simulation_view.hpp"

namespace squall {

// Measured over all the ranks. The stepping time is the slowest one's.
struct Performance {
  Index evaluations = 0;
  double stepping = 0;
  double halo_min = 0;
  double halo_mean = 0;
  double halo_max = 0;
  double device_bytes = 0;
};

Performance measure_performance(const SimulationView& simulation);

// One degree of freedom is one variable at one solution point in one evaluation.
double gdof_per_second(const SimulationView& simulation, Index evaluations, double seconds);

// The share of the elements that the entropy filter has changed, in the mean over this run's
// stages. Empty without the filter, or before the first step. Collective.
std::optional<double> filtered_fraction(const SimulationView& simulation);

// The run's sections of /stats. `earlier` is the measurement at the previous file.
Ini run_statistics(const SimulationView& simulation, const Performance& now,
                   const Performance& earlier);

}  // namespace squall
