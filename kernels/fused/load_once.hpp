// Loads of what will not be read again soon, which the GPU's cache should be first to give up.
#pragma once

#include "kernels/physics/number.hpp"

namespace squall {

template <class Value>
SQUALL_INLINE Value load_once(const Value* address) {
#ifdef __CUDACC_RTC__
  Value value;
  if constexpr (alignof(Value) >= sizeof(int4)) {
    SQUALL_UNROLL
    for (int i = 0; i < sizeof(Value) / sizeof(int4); ++i) {
      const int4 piece = __ldcs(reinterpret_cast<const int4*>(address) + i);
      memcpy(reinterpret_cast<int4*>(&value) + i, &piece, sizeof(piece));
    }
  } else if constexpr (sizeof(Value) == sizeof(double)) {
    const double piece = __ldcs(reinterpret_cast<const double*>(address));
    memcpy(&value, &piece, sizeof(piece));
  } else {
    value = __ldcs(address);
  }
  return value;
#else
  return *address;
#endif
}

}  // namespace squall
