// The conserved variables at a point, and fluxes of them.
#pragma once

#include "kernels/physics/vec2.hpp"

namespace squall {

constexpr int variable_count = 4;

// (rho, rho u, rho v, E), aligned for the GPU's widest loads.
template <class T>
// NOLINTNEXTLINE(*-identifier*): clang-tidy 14 objects to its own name for the copy loop's index
struct alignas(16) alignas(T) State {
  T values[variable_count];

  SQUALL_INLINE T& operator[](int variable) { return values[variable]; }
  SQUALL_INLINE const T& operator[](int variable) const { return values[variable]; }

  SQUALL_INLINE T density() const { return values[0]; }
  SQUALL_INLINE Vec2<T> momentum() const { return {values[1], values[2]}; }
  SQUALL_INLINE T energy() const { return values[3]; }
};

template <class T>
SQUALL_INLINE State<T> make_state(const T& density, const Vec2<T>& momentum, const T& energy) {
  return {{density, momentum.x, momentum.y, energy}};
}

template <class T>
SQUALL_INLINE State<T> operator+(const State<T>& a, const State<T>& b) {
  return {{a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]}};
}

template <class T>
SQUALL_INLINE State<T> operator-(const State<T>& a, const State<T>& b) {
  return {{a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]}};
}

template <class T>
SQUALL_INLINE State<T> operator-(const State<T>& a) {
  return {{-a[0], -a[1], -a[2], -a[3]}};
}

template <class T>
SQUALL_INLINE State<T> operator*(const T& scale, const State<T>& a) {
  return {{scale * a[0], scale * a[1], scale * a[2], scale * a[3]}};
}

template <class T>
SQUALL_INLINE State<T> madd(const T& scale, const State<T>& a, const State<T>& b) {
  return {{madd(scale, a[0], b[0]), madd(scale, a[1], b[1]), madd(scale, a[2], b[2]),
           madd(scale, a[3], b[3])}};
}

template <class Mask, class T>
SQUALL_INLINE State<T> select(const Mask& mask, const State<T>& a, const State<T>& b) {
  return {{select(mask, a[0], b[0]), select(mask, a[1], b[1]), select(mask, a[2], b[2]),
           select(mask, a[3], b[3])}};
}

// A state whose variables lie `stride` apart.
template <class T>
SQUALL_INLINE State<T> load_state(const T* first, Index stride) {
  return {{first[0], first[stride], first[2 * stride], first[3 * stride]}};
}

template <class T>
SQUALL_INLINE void store_state(T* first, Index stride, const State<T>& state) {
  first[0] = state[0];
  first[stride] = state[1];
  first[2 * stride] = state[2];
  first[3 * stride] = state[3];
}

}  // namespace squall
