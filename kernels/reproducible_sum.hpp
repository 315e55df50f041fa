// Sums whose bits do not depend on the order of their terms, and so not on the partition.
//
// A term is cut at fixed binary places into 32-bit pieces, which add up exactly as integers. Only
// the four highest places in use are kept (after Demmel and Nguyen, IEEE Trans. Comput. 64 (2015),
// 2060-2070), so each term is exact to 2^-84 of the largest.
#pragma once

#include "kernels/physics/number.hpp"

namespace squall {

struct ReproducibleSum {
  static constexpr int places = 4;
  static constexpr int place_bits = 32;
  static constexpr int min_exponent = -1075;  // Place 0 has this exponent.
  static constexpr int max_top = 0x7ff / place_bits + 2;

  int top = 0;  // sums[0] belongs to this binary place.
  Index sums[places] = {};
  double max_abs = 0;  // This is max |term|, or NaN if any term is NaN.

  SQUALL_INLINE static ReproducibleSum of(const ReproducibleSum& sum) { return sum; }

  SQUALL_INLINE static ReproducibleSum of(double term) {
    const auto bits = bits_of(term);
    const auto field = static_cast<int>(bits >> 52 & 0x7ff);
    const auto digits = (bits & ((1ULL << 52) - 1)) | (field > 0 ? 1ULL << 52 : 0);
    const int exponent = max(field, 1);
    const int shift = exponent % place_bits;
    const auto high = digits >> (place_bits - shift);
    const Index sign = term < 0 ? -1 : 1;
    const auto piece = [&](auto word) { return sign * static_cast<Index>(word & 0xffffffff); };
    return {exponent / place_bits + 2,
            {piece(high >> place_bits), piece(high), piece(digits << shift), 0},
            abs(term)};
  }

  SQUALL_INLINE void add(double term) { add(of(term)); }

  SQUALL_INLINE void add(ReproducibleSum other) {
    raise_to(other.top);
    other.raise_to(top);
    add_aligned(other);
  }

  // The other sum must have the same top place.
  SQUALL_INLINE void add_aligned(const ReproducibleSum& other) {
    SQUALL_UNROLL
    for (int i = 0; i < places; ++i) sums[i] += other.sums[i];
    max_abs = greater(max_abs, other.max_abs);
  }

  // This form has no branch, because a controller waits for one warp to run it.
  SQUALL_INLINE void raise_to(int place) {
    const int moves = max(place - top, 0);
    SQUALL_UNROLL
    for (int i = places - 1; i >= 0; --i) {
      Index moved = 0;
      SQUALL_UNROLL
      for (int from = 0; from <= i; ++from) moved = moves == i - from ? sums[from] : moved;
      sums[i] = moved;
    }
    top += moves;
  }

  SQUALL_INLINE double sum() const {
    if (!isfinite(max_abs)) return max_abs;
    double total = 0;
    for (const Index part : sums) total = 0x1p32 * total + static_cast<double>(part);
    return ldexp(total, place_bits * (top - places + 1) + min_exponent);
  }
};

// Sums every `parts`-th item from `part` on. An item is a term or a ReproducibleSum.
template <class Item>
SQUALL_INLINE ReproducibleSum sum_part(const Item* items, Index count, Index part, Index parts) {
  constexpr int batch = sizeof(Item) <= sizeof(double) ? 8 : 2;  // This many loads overlap.
  ReproducibleSum total;
  SQUALL_UNROLL_BY(1)
  for (Index first = part; first < count; first += batch * parts) {
    Item loaded[batch];
    SQUALL_UNROLL
    for (int k = 0; k < batch; ++k)
      loaded[k] = first + k * parts < count ? items[first + k * parts] : Item{};
    int top = 0;
    SQUALL_UNROLL
    for (const Item& item : loaded) top = max(top, ReproducibleSum::of(item).top);
    total.raise_to(top);
    SQUALL_UNROLL
    for (const Item& item : loaded) {
      ReproducibleSum sum = ReproducibleSum::of(item);
      sum.raise_to(total.top);
      total.add_aligned(sum);
    }
  }
  return total;
}

// Reduces each of several series to `parts` partial sums. The kernel takes the index
// series * parts + part.
template <class Item>
struct SumItems {
  const Item* items;  // [series][item]
  Index count;
  Index parts;
  ReproducibleSum* totals;

  SQUALL_INLINE void operator()(Index i) const {
    totals[i] = sum_part(items + i / parts * count, count, i % parts, parts);
  }
};

}  // namespace squall
