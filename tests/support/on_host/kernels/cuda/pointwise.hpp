// Stands in for the header of that name, so that the host's compiler can build a generated kernel.
#pragma once

#include <math.h>  // NOLINT(modernize-deprecated-headers): CUDA's functions are global

#include <bit>

#include "kernels/field.hpp"

#define __global__                                  // NOLINT(bugprone-reserved-identifier)
#define __longlong_as_double std::bit_cast<double>  // NOLINT(bugprone-reserved-identifier)

namespace squall {

template <class Kernel>
void run_pointwise(const Kernel& kernel, Index count, const int* /*guard*/) {
  for (Index i = 0; i < count; ++i) kernel(i);
}

}  // namespace squall
