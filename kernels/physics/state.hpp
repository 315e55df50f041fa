// The conserved variables at a point, and fluxes of them.
#pragma once

#include "kernels/physics/vec.hpp"

namespace squall {

constexpr int variables_in(int dimensions) {
  return dimensions + 2;
}

// The fused kernels of plane elements and Newton's method are for two dimensions alone.
constexpr int plane_variables = variables_in(2);

// Indices and MakeIndices stand in for std::make_integer_sequence, which NVRTC lacks.
template <int... I>
struct Indices {};

template <int Count, int... I>
struct MakeIndices : MakeIndices<Count - 1, Count - 1, I...> {};

template <int... I>
struct MakeIndices<0, I...> {
  using Type = Indices<I...>;
};

template <class T, int Dim = 2, class = typename MakeIndices<variables_in(Dim)>::Type>
// NOLINTNEXTLINE(*-identifier*): clang-tidy 14 objects to its own name for the copy loop's index.
struct State;

// A state is (rho, rho v, E), and I runs over its variables. Four variables are aligned for the
// GPU's widest loads; five would be padded.
template <class T, int Dim, int... I>
struct alignas(Dim == 2 && alignof(T) < 16 ? 16 : alignof(T)) State<T, Dim, Indices<I...>> {
  static constexpr int energy_index = Dim + 1;

  T values[variables_in(Dim)];

  SQUALL_INLINE T& operator[](int variable) { return values[variable]; }
  SQUALL_INLINE const T& operator[](int variable) const { return values[variable]; }

  SQUALL_INLINE T density() const { return values[0]; }
  SQUALL_INLINE Vec<T, Dim> momentum() const {
    if constexpr (Dim == 2) return {values[1], values[2]};
    if constexpr (Dim == 3) return {values[1], values[2], values[3]};
  }
  SQUALL_INLINE T energy() const { return values[energy_index]; }

  SQUALL_INLINE friend State operator+(const State& a, const State& b) {
    return {{(a[I] + b[I])...}};
  }
  SQUALL_INLINE friend State operator-(const State& a, const State& b) {
    return {{(a[I] - b[I])...}};
  }
  SQUALL_INLINE friend State operator-(const State& a) { return {{(-a[I])...}}; }
  SQUALL_INLINE friend State operator*(const T& scale, const State& a) {
    return {{(scale * a[I])...}};
  }
  SQUALL_INLINE friend State madd(const T& scale, const State& a, const State& b) {
    return {{madd(scale, a[I], b[I])...}};
  }

  template <class Mask>
  SQUALL_INLINE friend State select(const Mask& mask, const State& a, const State& b) {
    return {{select(mask, a[I], b[I])...}};
  }

  template <class To>
  SQUALL_INLINE State<To, Dim> as() const {
    return {{static_cast<To>(values[I])...}};
  }
  SQUALL_INLINE static State filled(const T& value) { return {{(void(I), value)...}}; }

  SQUALL_INLINE static State load(const T* first, Index stride) { return {{first[I * stride]...}}; }
  SQUALL_INLINE void store(T* first, Index stride) const { ((first[I * stride] = values[I]), ...); }
};

template <class T, int Dim>
SQUALL_INLINE State<T, Dim> make_state(const T& density, const Vec<T, Dim>& momentum,
                                       const T& energy) {
  if constexpr (Dim == 2) return {{density, momentum.x, momentum.y, energy}};
  if constexpr (Dim == 3) return {{density, momentum.x, momentum.y, momentum.z, energy}};
}

// In memory, the variables of a state lie `stride` apart.
template <int Dim = 2, class T>
SQUALL_INLINE State<T, Dim> load_state(const T* first, Index stride) {
  return State<T, Dim>::load(first, stride);
}

template <class T, int Dim = 2>
SQUALL_INLINE void store_state(T* first, Index stride, const State<T, Dim>& state) {
  state.store(first, stride);
}

}  // namespace squall
