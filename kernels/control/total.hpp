// A sum over all the ranks that is left on the device, for a controller's kernel to read.
#pragma once

#include "kernels/analysis/reproducible_sum.hpp"
#include "kernels/intrinsics.hpp"

namespace squall {

SQUALL_INLINE ReproducibleSum sum_over_warp(ReproducibleSum own) {
  own.raise_to(join_lanes<warp_size>(own.top, [](int a, int b) { return max(a, b); }));
  return join_lanes<warp_size>(own, [](ReproducibleSum sum, const ReproducibleSum& other) {
    sum.add_aligned(other);
    return sum;
  });
}

// Leaves a partial sum for each warp. `items.parts` counts the threads.
struct SumByWarps {
  static constexpr bool is_brief = true;

  SumItems<double> items;

  SQUALL_INLINE void operator()(Index i) const {
    const ReproducibleSum sum = sum_over_warp(items.sum_part(items.items, i));
    if (i % warp_size == 0) items.totals[i / warp_size] = sum;
  }
};

// Ranks post their sums in shared host memory. Each word holds 32 bits of a sum and the number of
// the round, so a reader knows what is new without a fence. Successive rounds use two notices.
struct Notice {
  static constexpr int pairs = sizeof(ReproducibleSum) / sizeof(Word);

  WordPair words[pairs];

  SQUALL_INLINE void post(const ReproducibleSum& sum, unsigned round) {
    unsigned halves[2 * pairs];
    memcpy(halves, &sum, sizeof(sum));
    const Word label = Word{round} << 32;
    SQUALL_UNROLL
    for (Index i = 0; i < pairs; ++i)
      store_fresh(words + i, {label | halves[2 * i], label | halves[2 * i + 1]});
  }

  SQUALL_INLINE bool read(ReproducibleSum& sum, unsigned round) const {
    WordPair seen[pairs];
    SQUALL_UNROLL
    for (int i = 0; i < pairs; ++i) seen[i] = load_fresh(words + i);
    unsigned halves[2 * pairs];
    bool is_new = true;
    SQUALL_UNROLL
    for (Index i = 0; i < pairs; ++i) {
      is_new = is_new && seen[i].first >> 32 == round && seen[i].second >> 32 == round;
      halves[2 * i] = static_cast<unsigned>(seen[i].first);
      halves[2 * i + 1] = static_cast<unsigned>(seen[i].second);
    }
    memcpy(static_cast<void*>(&sum), halves, sizeof(sum));
    return is_new;
  }
};

struct NoticeBoard {
  Notice* notices;  // [rank][round % 2]
  int rank;
  int ranks;
  unsigned* rounds;  // The count is in device memory.
  const int* gives_up;
};

// One whole warp must take a total together.
struct Total {
  const ReproducibleSum* partial_sums;
  Index count;
  NoticeBoard board = {};  // Without notices, the partial sums are those of all the ranks.

  SQUALL_INLINE ReproducibleSum take(int lane) const {
    const unsigned round = board.notices != nullptr ? *board.rounds + 1 : 0;
    const SumItems<ReproducibleSum> items{partial_sums, count, warp_size, nullptr};
    const ReproducibleSum own = sum_over_warp(items.sum_part(partial_sums, lane));
    if (board.notices == nullptr) return own;

    if (lane == 0) board.notices[2 * board.rank + round % 2].post(own, round);
    ReproducibleSum sum;
    for (int rank = lane; rank < board.ranks; rank += warp_size) {
      ReproducibleSum theirs = own;
      if (rank != board.rank)
        poll(board.gives_up,
             [&] { return board.notices[2 * rank + round % 2].read(theirs, round); });
      sum.add(theirs);
    }
    sum = sum_over_warp(sum);
    if (lane == 0) *board.rounds = round;
    return sum;
  }
};

}  // namespace squall
