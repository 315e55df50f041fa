// Samples the solution at points anywhere in the mesh, whichever ranks hold them.
#pragma once

#include "partition/locate.hpp"
#include "plugins/support/point_values.hpp"

namespace squall {

// Records which rank samples each point.
struct Samples {
  std::vector<Point> points;
  std::vector<Location> own;
  std::vector<int> gathered;  // The points' indices are listed rank after rank.
};

// `refusal(problem)` makes the error for a point outside the mesh. Collective.
Samples distribute_samples(const SimulationView& simulation, std::vector<Point> points,
                           const std::function<Error(const std::string&)>& refusal);

class PointSampler {
 public:
  // Reserves room for `rows` samples of every point.
  PointSampler(const SimulationView& simulation, const Samples& samples, bool as_primitives,
               bool has_gradients, int rows);

  void record(SimulationView& simulation, const Moment& moment) const;

  // Returns [row][point][variable] on every rank, and waits for the device. Collective.
  std::vector<double> collect(int rows) const;

 private:
  const Job& job_;
  std::vector<int> gathered_;
  PointValues probe_;
  Buffer<double> values_;  // [row][variable][point]
};

}  // namespace squall
