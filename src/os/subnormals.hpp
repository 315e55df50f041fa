// Arithmetic without subnormal numbers, each of which costs an Intel core some 150 cycles.
#pragma once

#ifdef __x86_64__
#include <pmmintrin.h>
#endif

namespace squall {

// Calls `work` while this thread takes subnormal numbers as zeros. Other processors need no help.
template <class Work>
void without_subnormals(const Work& work) {
#ifdef __x86_64__
  const struct Restorer {
    unsigned mode = _mm_getcsr();
    ~Restorer() { _mm_setcsr(mode); }
  } before;
  _mm_setcsr(before.mode | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
#endif
  work();
}

}  // namespace squall
