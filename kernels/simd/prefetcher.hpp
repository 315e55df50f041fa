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
    if (listed_ > 0 && ranges_[listed_ - 1].end == begin) {
      ranges_[listed_ - 1].end += bytes;
    } else if (listed_ < max_ranges) {
      ranges_[listed_++] = {begin, begin + bytes};
    }
    bytes_ += bytes;
  }

  // Plans to fetch all the listed memory within `ticks` calls of `tick`.
  SQUALL_INLINE void start(int ticks) { is_hurried_ = bytes_ > ticks * tick_bytes; }

  SQUALL_INLINE void tick() {
    if (next_ >= end_) {
      if (taken_ == listed_) return;
      next_ = ranges_[taken_].begin;
      end_ = ranges_[taken_++].end;
    }
    fetch();
    if (is_hurried_) fetch();
  }

 private:
  static constexpr int line = 64;
  static constexpr int tick_bytes = 4 * line;
  static constexpr int max_ranges = 192;

  // A fetch may pass the end of a listed range, which does no harm.
  SQUALL_INLINE void fetch() {
    for (int byte = 0; byte < tick_bytes; byte += line) {
      __builtin_prefetch(next_ + byte, 0, 2);
    }
    next_ += tick_bytes;
  }

  struct Range {
    const char* begin;
    const char* end;
  };

  const char* next_ = nullptr;
  const char* end_ = nullptr;
  bool is_hurried_ = false;
  int bytes_ = 0;
  int taken_ = 0;
  int listed_ = 0;
  Range ranges_[max_ranges];
};

}  // namespace squall
