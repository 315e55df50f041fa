// Links from faces to the positions on either side and back, and gathering along them.
#pragma once

#include "kernels/simd/plan.hpp"

namespace squall {

// A link is the number of a face or of a position, above two flags.
struct Link {
  static constexpr int right = 1;  // the position is on the face's right
  static constexpr int reversed = 2;
  static constexpr int flag_bits = 2;
};

// Where the first value of an item lies in an array of [pack][variable][lane]. `Item` is an int, or
// one for each lane.
template <class V, class Item>
SQUALL_INLINE Item lane_index(Item item) {
  const Item lane = item & (V::lanes - 1);
  return (item - lane) * variable_count + lane;
}

// An item's first value at a flux point; the others follow, `lanes` apart.
template <class V>
SQUALL_INLINE typename V::Scalar* lane_values(FaceValues<V> values, int item, int point) {
  return reinterpret_cast<typename V::Scalar*>(&values(0, point)) + lane_index<V>(item);
}

// Gathers the n states of what each lane's link names, in the order of the points at its own end.
template <class V>
class Walk {
 public:
  using T = typename V::Scalar;
  using Lanes = typename V::Lanes;

  SQUALL_INLINE Walk(FaceValues<V> states, const typename V::Lane* links, int n)
      : values_(reinterpret_cast<const T*>(states.first)) {
    const int stride = states.point_stride * variable_count * V::lanes;
    const Lanes link = *reinterpret_cast<const Lanes*>(links);
    const Lanes reversed = (link & Link::reversed) != 0;
    at_ = lane_index<V>(link >> Link::flag_bits) + (reversed & (n - 1) * stride);
    step_ = stride - (reversed & 2 * stride);
    sign_ = select((link & Link::right) != 0, V(-1), V(1));
  }

  SQUALL_INLINE State<V> next() {
    const auto variable = [&](int i) { return V::gather(values_ + i * V::lanes, at_); };
    State<V> state{{variable(0), variable(1), variable(2), variable(3)}};
    at_ += step_;
    return state;
  }

  // Along a face's fluxes: the one out of the position.
  SQUALL_INLINE State<V> next_outflow() { return sign_ * next(); }

 private:
  const T* values_;
  Lanes at_;
  Lanes step_;
  V sign_;
};

}  // namespace squall
