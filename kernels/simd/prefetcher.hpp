// Fetches memory into the cache a few lines at a time.
//
// A core can wait for only a dozen or so lines at once, and stalls if it asks for more. So memory
// traffic hides behind arithmetic only if every loop of the kernel asks for a little.
#pragma once

#include "kernels/physics/number.hpp"

namespace squall {

class Prefetcher {
 public:
  // Lists memory to fetch, after what is listed already.
  template <class Item>
  SQUALL_INLINE void add(const Item* first, int count) {
    const char* begin = reinterpret_cast<const char*>(first);
    const int bytes = count * static_cast<int>(sizeof(Item));
    if (listed_ > 0 && runs_[listed_ - 1].end == begin) {
      runs_[listed_ - 1].end += bytes;
    } else if (listed_ < most_runs) {
      runs_[listed_++] = {begin, begin + bytes};
    }
    bytes_ += bytes;
  }

  // Says how many ticks there will be to fetch it all in.
  SQUALL_INLINE void start(int ticks) { lines_to_a_tick_ = bytes_ / line / ticks + 1; }

  SQUALL_INLINE void tick() {
    if (next_ >= end_) {
      if (taken_ == listed_) return;
      next_ = runs_[taken_].begin;
      end_ = runs_[taken_++].end;
    }
    const char* address = next_;
    const Index stop = min<Index>(lines_to_a_tick_ * line, end_ - next_);
    for (Index byte = 0; byte < stop; byte += line) __builtin_prefetch(address + byte, 0, 2);
    next_ += stop;
  }

 private:
  static constexpr int line = 64;
  static constexpr int most_runs = 128;

  struct Run {
    const char* begin;
    const char* end;
  };

  const char* next_ = nullptr;
  const char* end_ = nullptr;
  int lines_to_a_tick_ = 0;
  int bytes_ = 0;
  int taken_ = 0;
  int listed_ = 0;
  Run runs_[most_runs];
};

}  // namespace squall
