// A reproducible sum in device memory, to which any number of threads may add at once.
#pragma once

#include "kernels/intrinsics.hpp"
#include "kernels/reproducible_sum.hpp"

namespace squall {

// Every binary place has a counter, so a thread need not know how large the others' terms are. The
// result has the bits of a ReproducibleSum of the same terms. An empty accumulator is all zeros.
class Accumulator {
 public:
  SQUALL_INLINE void add(ReproducibleSum sum) {
    const ActiveLanes lanes;
    sum.raise_to(static_cast<int>(lanes.max(sum.top)));
    raise(lanes, sum.max_abs);
    SQUALL_UNROLL
    for (int i = 0; i < ReproducibleSum::places; ++i) {
      const Word piece = lanes.sum(sum.sums[i]);
      if (lanes.is_first() && piece != 0) atomic_add(&counters_[counter(sum.top, i)].word, piece);
    }
  }

  // Lets a term count towards the maximum, but not towards the sum.
  SQUALL_INLINE void raise(double term) { raise({}, abs(term)); }

  // The calls below must not run beside those above.
  SQUALL_INLINE ReproducibleSum read() const {
    ReproducibleSum sum = ReproducibleSum::of(from_bits(max_abs_.word));
    SQUALL_UNROLL
    for (int i = 0; i < ReproducibleSum::places; ++i)
      sum.sums[i] = static_cast<Index>(counters_[counter(sum.top, i)].word);
    return sum;
  }

  // One whole warp must clear it together.
  SQUALL_INLINE void clear(int lane) {
    sync_warp();
    for (int i = lane; i < count; i += warp_size) counters_[i].word = 0;
    if (lane == 0) max_abs_.word = 0;
  }

 private:
  // Atomic operations on one cache line take turns, so each counter has its own.
  struct Counter {
    Word word = 0;
    Word padding[15] = {};
  };

  static constexpr int count = ReproducibleSum::max_top + ReproducibleSum::places;

  SQUALL_INLINE static int counter(int top, int below) {
    return ReproducibleSum::max_top - top + below;
  }

  // The bits of numbers without a sign are in the numbers' order, and those of a NaN come last.
  SQUALL_INLINE void raise(const ActiveLanes& lanes, double size) {
    const Word bits = lanes.max(bits_of(size));
    if (lanes.is_first()) atomic_max(&max_abs_.word, bits);
  }

  Counter max_abs_;
  Counter counters_[count];
};

// Adds an array of terms. Each of the kernel's `threads` takes a part.
template <class T>
struct AddTerms {
  const T* terms;
  Index count;
  Index threads;
  Accumulator* accumulator;

  SQUALL_INLINE void operator()(Index thread) const {
    accumulator->add(sum_part(terms, count, thread, threads));
  }
};

}  // namespace squall
