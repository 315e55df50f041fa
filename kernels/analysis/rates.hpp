// The kernel that finds the dt that each element allows.
#pragma once

#include "kernels/physics/viscous_rate.hpp"
#include "kernels/physics/wave_rate.hpp"
#include "kernels/transfer.hpp"

namespace squall {

// A GhostView reads the ghost states of a rank's boundary faces, in either precision.
struct GhostView {
  const void* slots;
  bool is_single;
  int width;

  SQUALL_INLINE State<double> at(int slot, int point) const {
    const Index first = variable_count * (Index{slot} * width + point);
    if (!is_single) return load_state(static_cast<const double*>(slots) + first, 1);
    const State<float> u = load_state(static_cast<const float*>(slots) + first, 1);
    return {{u[0], u[1], u[2], u[3]}};
  }
};

// A ghost point is a flux point at which a boundary imposes a state of its own.
struct GhostPoint {
  int slot;
  int flux_point;
  int nearest;  // The metric of this solution point stands in for the flux point's.
};

// Finds the maximum wave rate in each element and in the states that flow into it, and the dt that
// this rate allows. The kernel takes an index into `elements`.
struct ElementRates {
  SolutionView solution;
  const int* elements;
  Index count;
  const double* gradients;  // grad xi and grad eta, [point][component][index]
  GhostView ghosts;
  const int* first_ghost_points;  // [index], with one more entry at the end
  const GhostPoint* ghost_points;
  Gas<double> gas;
  ViscousRate viscous;
  double* rates;

  double courant;
  const int* storage_indices;  // by element
  double* local_dt;            // [storage index], or null

  // Viscosity is tested outside the loop, where a branch would keep the loads from overlapping.
  SQUALL_INLINE void operator()(Index i) const {
    const int first = first_ghost_points[i];
    const int last = first_ghost_points[i + 1];
    double rate = viscous.is_on ? interior_rate(i, viscous) : interior_rate(i, {});
    for (int k = first; k < last; ++k) {
      const auto [slot, flux_point, nearest] = ghost_points[k];
      rate = greater(rate, rate_at(i, nearest, ghosts.at(slot, flux_point), viscous));
    }
    rates[i] = rate;
    if (local_dt != nullptr) local_dt[storage_indices[elements[i]]] = courant / rate;
  }

  SQUALL_INLINE double interior_rate(Index i, const ViscousRate& diffusion) const {
    double rate = 0;
    solution.read(elements[i], [&](const auto& state) {
      SQUALL_UNROLL_BY(4)
      for (int point = 0; point < solution.points; ++point)
        rate = greater(rate, rate_at(i, point, state(point), diffusion));
    });
    return rate;
  }

  SQUALL_INLINE double rate_at(Index i, int point, const State<double>& u,
                               const ViscousRate& diffusion) const {
    const State<double> g = load_state(gradients + 4 * point * count + i, count);
    const Tensor<double, 2> rows{{g[0], g[1]}, {g[2], g[3]}};
    return wave_rate(gas, u, rows) + diffusion.at(u, rows);
  }
};

}  // namespace squall
