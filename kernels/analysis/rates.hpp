// The kernel that finds the dt that each element allows.
#pragma once

#include "kernels/accumulator.hpp"
#include "kernels/metric.hpp"
#include "kernels/physics/viscous_rate.hpp"
#include "kernels/physics/wave_rate.hpp"
#include "kernels/slots.hpp"
#include "kernels/transfer.hpp"

namespace squall {

// A GhostView reads the ghost states of a rank's boundary faces, in either precision.
struct GhostView {
  const void* slots;
  bool is_single;
  int points;
  int values;

  template <int Dim>
  SQUALL_INLINE State<double, Dim> state(int slot, int point) const {
    const auto from = [&](const auto* first) {
      return slot_state<Dim>(first + Index{slot} * values, points, point).template as<double>();
    };
    return is_single ? from(static_cast<const float*>(slots))
                     : from(static_cast<const double*>(slots));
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
  StraightMap<double> map = {};  // A hexahedron's map is in a table of its own.
};

constexpr int lanes_per_element(int warp) {
  return warp < 4 ? 1 : 4;
}

// Finds the maximum wave rate in each element and in the states that flow into it, and the dt that
// this rate allows. The kernel takes `groups` of `lanes` consecutive threads, and a group takes
// every `groups`-th element.
struct ElementRates {
  static constexpr int lanes = lanes_per_element(warp_size);

  SolutionView solution;
  const RatedElement* elements;  // [storage index]
  int count;
  int groups;
  const TrilinearMap<double>* trilinear_maps;  // [storage index]
  const Vec3<double>* reference_points;
  const double* gradients;  // Each is a Tensor, whose rows are grad xi, grad eta and so on.
  GhostView ghosts;
  const GhostPoint* ghost_points;
  Gas<double> gas;
  ViscousRate viscous;
  double courant;

  Accumulator* max_rate;  // Either output may be null.
  double* local_dt;       // [storage index]

  // An element's offset is loaded a round early, so that its values need not wait for it.
  template <int Dim>
  SQUALL_INLINE void at(Index thread) const {
    const auto lane = static_cast<int>(thread % lanes);
    auto i = static_cast<int>(thread / lanes);
    double fastest = 0;
    for (Index next_offset = elements[i].offset; i < count; i += groups) {
      const Index offset = next_offset;
      next_offset = elements[min(i + groups, count - 1)].offset;
      if (offset == RatedElement::idle) continue;
      const double rate = part_of_rate<Dim, lanes, (Dim == 2 ? lanes : 1)>(
          elements[i], lane, [&](const auto& work) { solution.read_at<Dim>(offset, work); });
      fastest = greater(fastest, rate);
      if (local_dt == nullptr) continue;
      const double joined =
          join_lanes<lanes>(rate, [](double a, double b) { return greater(a, b); });
      if (lane == 0) local_dt[i] = courant / joined;
    }
    if (max_rate != nullptr) max_rate->raise(fastest);
  }

  // Returns the maximum over one of an element's `Parts`, whose points it takes `Batch` at a time.
  // `read` acts as SolutionView's does. A point that is taken twice does not change the maximum.
  template <int Dim, int Parts, int Batch, class Read>
  SQUALL_INLINE double part_of_rate(const RatedElement& element, int part, const Read& read) const {
    const int share = (solution.points + Parts - 1) / Parts;
    double rate = 0;
    for (int first = part * share; first < (part + 1) * share; first += Batch) {
      int points[Batch];
      State<double, Dim> states[Batch];
      SQUALL_UNROLL
      for (int k = 0; k < Batch; ++k) points[k] = min(first + k, solution.points - 1);
      read([&](const auto& state) {
        SQUALL_UNROLL
        for (int k = 0; k < Batch; ++k) states[k] = state(points[k]);
      });
      rate = greater(rate, rate_at<Dim>(element, points, states));
    }
    for (int k = element.first_ghost_point + part; k < element.last_ghost_point; k += Parts) {
      const auto [slot, flux_point, nearest] = ghost_points[k];
      rate =
          greater(rate, rate_at<Dim, 1>(element, {nearest}, {ghosts.state<Dim>(slot, flux_point)}));
    }
    return rate;
  }

  // No loop has a branch inside, which would keep a GPU from working on its points side by side.
  template <int Dim, int Count>
  SQUALL_INLINE double rate_at(const RatedElement& element, const int (&points)[Count],
                               const State<double, Dim> (&states)[Count]) const {
    const auto each = [](const auto& work) {
      SQUALL_UNROLL
      for (int k = 0; k < Count; ++k) work(k);
    };
    Tensor<double, Dim> rows[Count];
    if (element.first_gradient == RatedElement::straight) {
      each([&](int k) { rows[k] = straight_gradients<Dim>(element, reference_points[points[k]]); });
    } else {
      const auto* stored = reinterpret_cast<const Tensor<double, Dim>*>(gradients);
      each([&](int k) { rows[k] = stored[element.first_gradient + points[k]]; });
    }
    double rates[Count];
    each([&](int k) { rates[k] = wave_rate(gas, states[k], rows[k]); });
    if (viscous.is_on) each([&](int k) { rates[k] += viscous.at(states[k], rows[k]); });
    double rate = 0;
    each([&](int k) { rate = greater(rate, rates[k]); });
    return rate;
  }

  template <int Dim>
  SQUALL_INLINE Tensor<double, Dim> straight_gradients(const RatedElement& element,
                                                       const Vec3<double>& point) const {
    Metric<double, Dim> metric;
    if constexpr (Dim == 2) {
      metric = metric_of(element.map.along_xi(point.y), element.map.along_eta(point.x));
    } else {
      metric = metric_of(trilinear_maps[&element - elements].derivatives(point));
    }
    return make_vec<Dim>([&](int i) { return metric.inverse_jacobian * metric.rows[i]; });
  }
};

}  // namespace squall
