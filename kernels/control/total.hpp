// A sum over all the ranks that is left on the device, for a controller's kernel to read.
#pragma once

#include "kernels/accumulator.hpp"

namespace squall {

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

struct Total {
  Accumulator* accumulator;
  NoticeBoard board = {};  // Without notices, the accumulator holds the terms of all the ranks.

  // Returns the total, and empties the accumulator. One whole warp must take it together.
  SQUALL_INLINE ReproducibleSum take(int lane) const {
    const unsigned round = board.notices != nullptr ? *board.rounds + 1 : 0;
    const ReproducibleSum own = accumulator->read();
    accumulator->clear(lane);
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
    sum = join_lanes<warp_size>(sum, [](ReproducibleSum a, const ReproducibleSum& b) {
      a.add(b);
      return a;
    });
    if (lane == 0) *board.rounds = round;
    return sum;
  }
};

}  // namespace squall
