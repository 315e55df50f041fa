// States that are stored one after another, and their way into and out of packs.
//
// Loading each lane's state whole and then transposing takes a quarter of the loads that a gather
// of each variable does.
#pragma once

#include "kernels/physics/state.hpp"

namespace squall {

// Transposes each 4 x 4 matrix that four lanes of the four packs form.
template <class V>
SQUALL_INLINE State<V> transposed(State<V> packs) {
  V::template trade<1>(packs[0], packs[1]);
  V::template trade<1>(packs[2], packs[3]);
  V::template trade<2>(packs[0], packs[2]);
  V::template trade<2>(packs[1], packs[3]);
  return packs;
}

// Packs one state from each lane. `state(lane)` returns a reference to it.
template <class V, class Source>
SQUALL_INLINE State<V> pack_states(const Source& state) {
  if constexpr (V::lanes < plane_variables) {
    const auto pack = [&](int k) { return V::from_lanes([&](int i) { return state(i)[k]; }); };
    return {{pack(0), pack(1), pack(2), pack(3)}};
  } else {
    const auto pack = [&](int k) {
      return V::from_fours([&](int four) { return state(4 * four + k).values; });
    };
    return transposed<V>({{pack(0), pack(1), pack(2), pack(3)}});
  }
}

template <class V>
struct LaneStates {
  using T = typename V::Scalar;

  SQUALL_INLINE State<V> load() const {
    return pack_states<V>([this](int lane) -> const State<T>& { return states[lane]; });
  }

  SQUALL_INLINE void store(const State<V>& u) {
    if constexpr (V::lanes < plane_variables) {
      for (int lane = 0; lane < V::lanes; ++lane)
        states[lane] = {{u[0][lane], u[1][lane], u[2][lane], u[3][lane]}};
    } else {
      const State<V> packs = transposed(u);
#pragma GCC unroll 4
      for (int k = 0; k < plane_variables; ++k)
        packs[k].to_fours([&](int four) { return states[4 * four + k].values; });
    }
  }

  State<T> states[V::lanes];
};

}  // namespace squall
