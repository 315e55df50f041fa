// The kernel that finds the dt that each element allows.
#pragma once

#include "kernels/analysis/accumulator.hpp"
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
  static constexpr Index idle = -1;
  static constexpr int straight = -1;

  Index offset = idle;            // The element's values start here.
  int first_gradient = straight;  // Stored gradients, one at each point, replace the map.
  int first_ghost_point = 0;
  int last_ghost_point = 0;
  StraightMap<double> map = {};
};

constexpr int lanes_per_element(int warp) {
  return warp < 4 ? 1 : 4;
}

// Finds the maximum wave rate in each element and in the states that flow into it, and the dt that
// this rate allows. The kernel takes `groups` of `lanes` consecutive threads.
struct ElementRates {
  static constexpr int lanes = lanes_per_element(warp_size);

  SolutionView solution;
  const RatedElement* elements;  // [storage index]
  int count;
  int groups;
  const Vec2<double>* reference_points;
  const Tensor<double, 2>* gradients;  // The rows are grad xi and grad eta.
  GhostView ghosts;
  const GhostPoint* ghost_points;
  Gas<double> gas;
  ViscousRate viscous;
  double courant;

  Accumulator* max_rate;  // Either output may be null.
  double* local_dt;       // [storage index]

  SQUALL_INLINE void operator()(Index thread) const {
    find<lanes>(static_cast<int>(thread), 0, count, groups);
  }

  // Shares the elements from `first` to `last` among `step` groups. A thread loads `Batch` points
  // at a time, and an element's offset a round early, so that its values need not wait for it.
  template <int Batch>
  SQUALL_INLINE void find(int thread, int first, int last, int step) const {
    const int lane = thread % lanes;
    int i = first + thread / lanes;
    double fastest = 0;
    for (Index next_offset = elements[min(i, last - 1)].offset; i < last; i += step) {
      const RatedElement& element = elements[i];
      const Index offset = next_offset;
      next_offset = elements[min(i + step, last - 1)].offset;
      if (offset == RatedElement::idle) continue;
      const double rate =
          greater(interior_rate<Batch>(element, offset, lane), inflow_rate(element, lane));
      fastest = greater(fastest, rate);
      if (local_dt == nullptr) continue;
      const double joined =
          join_lanes<lanes>(rate, [](double a, double b) { return greater(a, b); });
      if (lane == 0) local_dt[i] = courant / joined;
    }
    if (max_rate != nullptr) max_rate->raise(fastest);
  }

  // A point that is taken twice does not change the maximum.
  template <int Batch>
  SQUALL_INLINE double interior_rate(const RatedElement& element, Index offset, int lane) const {
    const int share = (solution.points + lanes - 1) / lanes;
    double rate = 0;
    for (int first = lane * share; first < (lane + 1) * share; first += Batch) {
      int points[Batch];
      State<double> states[Batch];
      SQUALL_UNROLL
      for (int k = 0; k < Batch; ++k) points[k] = min(first + k, solution.points - 1);
      solution.read_at(offset, [&](const auto& state) {
        SQUALL_UNROLL
        for (int k = 0; k < Batch; ++k) states[k] = state(points[k]);
      });
      rate = greater(rate, rate_at(element, points, states));
    }
    return rate;
  }

  SQUALL_INLINE double inflow_rate(const RatedElement& element, int lane) const {
    double rate = 0;
    for (int k = element.first_ghost_point + lane; k < element.last_ghost_point; k += lanes) {
      const auto [slot, flux_point, nearest] = ghost_points[k];
      rate = greater(rate, rate_at(element, {nearest}, {ghosts.at(slot, flux_point)}));
    }
    return rate;
  }

  // No loop has a branch inside, which would keep a GPU from working on its points side by side.
  template <int Count>
  SQUALL_INLINE double rate_at(const RatedElement& element, const int (&points)[Count],
                               const State<double> (&states)[Count]) const {
    const auto each = [](const auto& work) {
      SQUALL_UNROLL
      for (int k = 0; k < Count; ++k) work(k);
    };
    Tensor<double, 2> rows[Count];
    if (element.first_gradient == RatedElement::straight) {
      each([&](int k) { rows[k] = straight_gradients(element.map, reference_points[points[k]]); });
    } else {
      each([&](int k) { rows[k] = gradients[element.first_gradient + points[k]]; });
    }
    double rates[Count];
    each([&](int k) { rates[k] = wave_rate(gas, states[k], rows[k]); });
    if (viscous.is_on) each([&](int k) { rates[k] += viscous.at(states[k], rows[k]); });
    double rate = 0;
    each([&](int k) { rate = greater(rate, rates[k]); });
    return rate;
  }

  SQUALL_INLINE static Tensor<double, 2> straight_gradients(const StraightMap<double>& map,
                                                            Vec2<double> point) {
    const Metric<double> metric = metric_of(map.along_xi(point.y), map.along_eta(point.x));
    return {metric.inverse_jacobian * metric.xi(), metric.inverse_jacobian * metric.eta()};
  }
};

}  // namespace squall
