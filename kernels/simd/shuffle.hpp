// A permutation of the compiler's vectors. GCC has Clang's name for it only from version 12.
#pragma once

#include "kernels/physics/number.hpp"

namespace squall {

// Picks lanes by their indices, which count on from `a` into `b`.
template <int... Numbers, class Vector>
SQUALL_INLINE Vector shuffle(Vector a, Vector b) {
#ifdef __clang__
  return __builtin_shufflevector(a, b, Numbers...);
#else
  return __builtin_shuffle(a, b, decltype(a < b){Numbers...});
#endif
}

}  // namespace squall
