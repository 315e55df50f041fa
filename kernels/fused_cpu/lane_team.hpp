// The lanes of a pack form a team for an ElementFilter.
#pragma once

#include "kernels/physics/state.hpp"

namespace squall {

template <class V>
struct LaneTeam {
  using Real = V;
  using T = typename V::Scalar;
  static constexpr int size = V::lanes;
  static constexpr int max_kept_points = 1024;

  SQUALL_INLINE static bool is_first() { return true; }
  SQUALL_INLINE static V load(const T* values) { return *V::at(values); }
  SQUALL_INLINE static void count(unsigned* total) { ++*total; }
  SQUALL_INLINE static void sync() {}

  SQUALL_INLINE static unsigned vote(const typename V::Lanes& conditions) {
    unsigned bits = 0;
    for (int lane = 0; lane < size; ++lane) bits |= conditions[lane] & 1U << lane;
    return bits;
  }

  SQUALL_INLINE static T team_min(const V& values) {
    T minimum = values[0];
    for (int lane = 1; lane < size; ++lane)
      minimum = values[lane] < minimum ? values[lane] : minimum;
    return minimum;
  }

  template <int Dim, class Work>
  SQUALL_INLINE static void each(const State<V, Dim>& states, const Work& work) {
    for (int lane = 0; lane < size; ++lane) {
      work(lane, load_state<Dim>(reinterpret_cast<const T*>(&states) + lane, size));
    }
  }
};

}  // namespace squall
