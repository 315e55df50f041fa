// Stands in for the header of that name, so that the host's compiler can build a generated kernel.
#pragma once

#include <math.h>  // NOLINT(modernize-deprecated-headers): CUDA's functions are global

#include <bit>

#include "kernels/field.hpp"

#define __global__                                  // NOLINT(bugprone-reserved-identifier)
#define __longlong_as_double std::bit_cast<double>  // NOLINT(bugprone-reserved-identifier)

namespace squall {

inline void await_previous_kernel() {}

// Each call of the kernel is the next thread.
inline Index global_thread() {
  static Index next = 0;
  return next++;
}

}  // namespace squall
