// The kernels of a direct exchange, in which ranks read each other's slots in shared host memory.
//
// A slot that holds nothing new is marked. Its reader polls it until the mark has gone, copies it
// to its own device, and marks it again, so the values are their own signal and nobody needs a
// fence.
#pragma once

#include "kernels/intrinsics.hpp"

namespace squall {

// The mark is a signalling NaN. No arithmetic gives one, not even in a flow that has diverged.
struct SlotMark {
  bool is_single;

  SQUALL_INLINE Word word() const { return is_single ? 0xffa5a5a5ffa5a5a5 : 0xfff5a5a5a5a5a5a5; }

  SQUALL_INLINE bool is_in(Word values) const {
    const Word change = values ^ word();
    return is_single ? change >> 32 == 0 || change << 32 == 0 : change == 0;
  }
};

// A delivery is one slot that a neighbour sends.
struct Delivery {
  static constexpr int untimed = -1;

  WordPair* from;
  WordPair* to;
  int timer;  // The arrival of the slot's last pair adds to this timer.
};

// Collects the neighbours' slots while this rank's own pass is still running.
struct CollectHalo {
  static constexpr bool overlaps_previous_kernel = true;

  // The first warp only notes when the pass ends, in timer 0. Each later thread takes a pair.
  static constexpr int timing_threads = 32;

  const Delivery* deliveries;
  int pairs_per_slot;
  SlotMark mark;
  const int* gives_up;
  Word* timers;  // Each is a sum of times, which may wrap around.

  SQUALL_INLINE void operator()(Index thread) const {
    int timer = thread == 0 ? 0 : Delivery::untimed;
    if (const auto i = static_cast<int>(thread - timing_threads); i >= 0) {
      const Delivery delivery = deliveries[i / pairs_per_slot];
      const int at = i % pairs_per_slot;
      WordPair pair{};
      const auto has_come = [&] {
        pair = load_fresh(delivery.from + at);
        return !mark.is_in(pair.first) && !mark.is_in(pair.second);
      };
      // Polling would hold up the stores of the rank's own pass, which share the bus.
      if (!has_come()) {
        await_previous_kernel();
        poll(gives_up, has_come);
      }
      store_fresh(delivery.from + at, {mark.word(), mark.word()});
      delivery.to[at] = pair;
      if (at == pairs_per_slot - 1) timer = delivery.timer;
    }
    await_previous_kernel();
    if (timer != Delivery::untimed) atomic_add(timers + timer, nanoseconds());
  }
};

// Waits until each neighbour has come to the same meeting. The kernel takes a neighbour's index.
struct MeetNeighbours {
  Word* own_count;  // The counts of meetings are in shared host memory.
  const Word* const* neighbours_counts;
  Word* counts;  // Each thread keeps the rank's own count on the device.
  const int* gives_up;

  SQUALL_INLINE void operator()(Index i) const {
    const Word count = ++counts[i];
    if (i == 0) store_fresh(own_count, count);
    poll(gives_up, [&] { return load_fresh(neighbours_counts[i]) >= count; });
  }
};

// Fills the messages of a trial exchange, each with the same numbers.
struct FillTrialSlots {
  Word* values;
  Index message_values;
  double first;

  SQUALL_INLINE double value(Index i) const {
    return first + static_cast<double>(i % message_values);
  }
  SQUALL_INLINE void operator()(Index i) const { store_fresh(values + i, bits_of(value(i))); }
};

}  // namespace squall
