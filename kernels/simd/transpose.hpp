// Turns rows of values, one for each lane, into packs and back.
//
// A row holds at least as many values as a pack. The last square of values may overlap the one
// before it.
#pragma once

#include "kernels/physics/number.hpp"

namespace squall {

template <int Bit = 1, class V>
SQUALL_INLINE void transpose(V (&square)[V::lanes]) {
  if constexpr (Bit < V::lanes) {
#pragma GCC unroll 16
    for (int i = 0; i < V::lanes; ++i) {
      if ((i & Bit) == 0) V::template trade<Bit>(square[i], square[i | Bit]);
    }
    transpose<2 * Bit>(square);
  }
}

// Transposes each square of `count` columns. `load(first, i)` and `store(first, i, pack)` move its
// i-th pack.
template <class V, class Load, class Store>
SQUALL_INLINE void transpose_squares(int count, const Load& load, const Store& store) {
  for (int next = 0; next < count; next += V::lanes) {
    const int first = next + V::lanes < count ? next : count - V::lanes;
    V square[V::lanes];
#pragma GCC unroll 16
    for (int i = 0; i < V::lanes; ++i) square[i] = load(first, i);
    transpose(square);
#pragma GCC unroll 16
    for (int i = 0; i < V::lanes; ++i) store(first, i, square[i]);
  }
}

template <class V, class T>
SQUALL_OUTLINE void rows_to_packs(const T* const (&rows)[V::lanes], int count, V* packs) {
  transpose_squares<V>(
      count, [&](int first, int i) { return V::load(rows[i] + first); },
      [&](int first, int i, const V& pack) { packs[first + i] = pack; });
}

template <class V, class T>
SQUALL_OUTLINE void packs_to_rows(const V* packs, int count, T* const (&rows)[V::lanes]) {
  transpose_squares<V>(
      count, [&](int first, int i) { return packs[first + i]; },
      [&](int first, int i, const V& row) { row.store(rows[i] + first); });
}

}  // namespace squall
