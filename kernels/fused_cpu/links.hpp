// Links from faces to their two sides and back, and the gathers that follow them.
#pragma once

#include <cstdint>

#include "kernels/fused_cpu/plan.hpp"

namespace squall {

// A link holds the index of a face or of a side, above two flag bits.
struct Link {
  static constexpr int right = 1;  // The side is the right one of its face.
  static constexpr int reversed = 2;
  static constexpr int flag_bits = 2;
};

// Gathers the n states that each lane's link names, in the point order of the link's own end.
template <class V>
class Walk {
 public:
  using T = typename V::Scalar;
  using Lanes = typename V::Lanes;

  SQUALL_INLINE Walk(FaceValues<V> states, const typename V::Lane* links, int n)
      : values_(reinterpret_cast<const T*>(states.first)) {
    const int stride = states.point_stride * plane_variables * V::lanes;
    const Lanes link = *reinterpret_cast<const Lanes*>(links);
    const Lanes reversed = (link & Link::reversed) != 0;
    const Lanes first = (link >> Link::flag_bits) * plane_variables + (reversed & (n - 1) * stride);
    at_ = __builtin_convertvector(first, Offsets);
    stride_ = __builtin_convertvector(stride - (reversed & 2 * stride), Offsets);
    sign_ = select((link & Link::right) != 0, V(-1), V(1));
  }

  SQUALL_INLINE State<V> next() {
    Offsets at = at_;
    asm("" : "+m"(at));  // A lane is cheaper to load from memory than to extract from a register.
    at_ += stride_;
    return pack_states<V>([&](int lane) -> const State<T>& {
      return *reinterpret_cast<const State<T>*>(values_ + at[lane]);
    });
  }

  // Returns the next flux of a face, with the sign that makes it the flux out of the side.
  SQUALL_INLINE State<V> next_outflow() { return sign_ * next(); }

 private:
  // Offsets fill half a pack: Intel's cores stall on loading the upper half of a new 64-byte store.
  using Offset = std::conditional_t<sizeof(T) == 4, std::uint16_t, std::uint32_t>;
  using Offsets [[gnu::vector_size(sizeof(V) / 2)]] = Offset;

  const T* values_;
  Offsets at_;
  Offsets stride_;
  V sign_;
};

}  // namespace squall
