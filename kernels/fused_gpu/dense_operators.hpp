// How a GPU thread applies a dense operator of a triangle.
#pragma once

#include "kernels/physics/number.hpp"

namespace squall {

// With more flux points to a face than this, the operators outgrow the constant cache.
inline constexpr int max_cached_face_points = 4;

// Adds the sum over `from` of coefficients[from * Rows + i] input(from) to sums[i].
template <int N, int Rows, int Columns, class T, class Value, int Count, class Input>
SQUALL_INLINE void accumulate(const T* coefficients, const Input& input, Value (&sums)[Count]) {
  SQUALL_UNROLL_BY((N > max_cached_face_points ? 3 : Columns))
  for (int from = 0; from < Columns; ++from) {
    const Value value = input(from);
    SQUALL_UNROLL
    for (int i = 0; i < Count; ++i) sums[i] = madd(coefficients[from * Rows + i], value, sums[i]);
  }
}

}  // namespace squall
