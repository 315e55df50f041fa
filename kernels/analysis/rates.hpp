// The kernel that finds the dt that each element allows.
#pragma once

#include "kernels/intrinsics.hpp"
#include "kernels/metric.hpp"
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

// An element's own data lie together, so that its thread need not follow a chain of tables.
struct RatedElement {
  static constexpr int straight = -1;

  Index offset;  // The element's values start here.
  int storage_index;
  int first_gradient;  // Stored gradients, one at each point, replace the map.
  int first_ghost_point;
  int last_ghost_point;
  StraightMap<double> map;
};

// Finds the maximum wave rate in each element and in the states that flow into it, and the dt that
// this rate allows. The kernel takes `lanes` consecutive threads for each of the `elements`.
struct ElementRates {
  static constexpr int lanes_for(int warp) { return warp < 4 ? 1 : 4; }

  SolutionView solution;
  const RatedElement* elements;
  const Vec2<double>* reference_points;
  const Tensor<double, 2>* gradients;  // The rows are grad xi and grad eta.
  GhostView ghosts;
  const GhostPoint* ghost_points;
  Gas<double> gas;
  ViscousRate viscous;
  double* rates;

  double courant;
  double* local_dt;  // [storage index], or null

  // Viscosity is tested outside the loop, where a branch would keep the loads from overlapping.
  SQUALL_INLINE void operator()(Index thread) const {
    constexpr int lanes = lanes_for(warp_size);
    const auto lane = static_cast<int>(thread % lanes);
    const RatedElement element = elements[thread / lanes];
    const int share = (solution.points + lanes - 1) / lanes;
    double rate = viscous.is_on ? interior_rate(element, lane * share, share, viscous)
                                : interior_rate(element, lane * share, share, {});
    for (int k = element.first_ghost_point + lane; k < element.last_ghost_point; k += lanes) {
      const auto [slot, flux_point, nearest] = ghost_points[k];
      rate = greater(rate, rate_at(element, nearest, ghosts.at(slot, flux_point), viscous));
    }
    rate = join_lanes<lanes>(rate, [](double a, double b) { return greater(a, b); });
    if (lane > 0) return;
    rates[thread / lanes] = rate;
    if (local_dt != nullptr) local_dt[element.storage_index] = courant / rate;
  }

  // A batch of loads waits only once. A point that is taken twice does not change the maximum.
  SQUALL_INLINE double interior_rate(const RatedElement& element, int first, int count,
                                     const ViscousRate& diffusion) const {
    constexpr int batch = lanes_for(warp_size);
    double rate = 0;
    solution.read_at(element.offset, [&](const auto& state) {
      for (int start = first; start < first + count; start += batch) {
        State<double> states[batch];
        SQUALL_UNROLL
        for (int k = 0; k < batch; ++k) states[k] = state(min(start + k, solution.points - 1));
        SQUALL_UNROLL
        for (int k = 0; k < batch; ++k) {
          const int point = min(start + k, solution.points - 1);
          rate = greater(rate, rate_at(element, point, states[k], diffusion));
        }
      }
    });
    return rate;
  }

  SQUALL_INLINE double rate_at(const RatedElement& element, int point, const State<double>& u,
                               const ViscousRate& diffusion) const {
    const Tensor<double, 2> rows = gradients_at(element, point);
    return wave_rate(gas, u, rows) + diffusion.at(u, rows);
  }

  SQUALL_INLINE Tensor<double, 2> gradients_at(const RatedElement& element, int point) const {
    if (element.first_gradient != RatedElement::straight)
      return gradients[element.first_gradient + point];
    const auto [xi, eta] = reference_points[point];
    const Metric<double> metric = metric_of(element.map.along_xi(eta), element.map.along_eta(xi));
    return {metric.inverse_jacobian * metric.xi(), metric.inverse_jacobian * metric.eta()};
  }
};

}  // namespace squall
