// What kernels ask of the processor besides arithmetic, on a GPU and on the host.
#pragma once

#include "kernels/physics/number.hpp"

#ifndef __CUDACC_RTC__
#include <atomic>
#include <chrono>
#include <cstring>
#include <thread>
#endif

namespace squall {

using Word = unsigned long long;

// One instruction moves a pair of words, but only each word is sure to move in one piece.
struct alignas(16) WordPair {
  Word first;
  Word second;
};

#ifdef __CUDACC_RTC__

// From Hopper on, a kernel is launched before the previous one ends, and may load what never
// changes. It admits the next only after its own wait, or the blocks of several kernels would crowd
// a few multiprocessors and leave the rest idle.
SQUALL_INLINE void await_previous_kernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

SQUALL_INLINE void admit_next_kernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

// A fresh load passes every cache that may be stale, and so sees what another processor has stored.
template <class T>
SQUALL_INLINE T load_fresh(const T* address) {
  return *static_cast<const volatile T*>(address);
}

SQUALL_INLINE WordPair load_fresh(const WordPair* address) {
  WordPair pair;
  asm volatile("ld.volatile.global.v2.u64 {%0, %1}, [%2];"
               : "=l"(pair.first), "=l"(pair.second)
               : "l"(address)
               : "memory");
  return pair;
}

template <class T>
SQUALL_INLINE void store_fresh(T* address, T value) {
  *static_cast<volatile T*>(address) = value;
}

SQUALL_INLINE void store_fresh(WordPair* address, WordPair pair) {
  asm volatile("st.volatile.global.v2.u64 [%0], {%1, %2};" ::"l"(address), "l"(pair.first),
               "l"(pair.second)
               : "memory");
}

SQUALL_INLINE void atomic_add(Word* address, Word word) {
  atomicAdd(address, word);
}

SQUALL_INLINE void atomic_max(Word* address, Word word) {
  atomicMax(address, word);
}

SQUALL_INLINE Word nanoseconds() {
  Word now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now)::"memory");
  return now;
}

SQUALL_INLINE void pause_polling() {}

inline constexpr int warp_size = 32;

SQUALL_INLINE void sync_warp() {
  __syncwarp();
}

// Joins the values of each `Lanes` consecutive threads, all of which get the result.
template <int Lanes, class Value, class Join>
SQUALL_INLINE Value join_lanes(Value value, const Join& join) {
  const unsigned group = ~0U >> (warp_size - Lanes) << (threadIdx.x % warp_size & -Lanes);
  SQUALL_UNROLL_BY(1)
  for (int distance = Lanes / 2; distance > 0; distance /= 2) {
    int words[sizeof(Value) / sizeof(int)];
    memcpy(words, &value, sizeof(value));
    SQUALL_UNROLL
    for (int& word : words) word = __shfl_xor_sync(group, word, distance);
    Value other;
    memcpy(&other, words, sizeof(other));
    value = join(value, other);
  }
  return value;
}

#else

SQUALL_INLINE void await_previous_kernel() {}

template <class T>
SQUALL_INLINE T load_fresh(const T* address) {
  return std::atomic_ref(*const_cast<T*>(address)).load();
}

SQUALL_INLINE WordPair load_fresh(const WordPair* address) {
  return {load_fresh(&address->first), load_fresh(&address->second)};
}

template <class T>
SQUALL_INLINE void store_fresh(T* address, T value) {
  std::atomic_ref(*address).store(value);
}

SQUALL_INLINE void store_fresh(WordPair* address, WordPair pair) {
  store_fresh(&address->first, pair.first);
  store_fresh(&address->second, pair.second);
}

SQUALL_INLINE void atomic_add(Word* address, Word word) {
  std::atomic_ref(*address).fetch_add(word, std::memory_order_relaxed);
}

SQUALL_INLINE void atomic_max(Word* address, Word word) {
  for (Word seen = load_fresh(address); seen < word;) {
    if (std::atomic_ref(*address).compare_exchange_weak(seen, word)) return;
  }
}

SQUALL_INLINE Word nanoseconds() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

SQUALL_INLINE void pause_polling() {
  std::this_thread::yield();
}

// On the host, every thread of a kernel is alone.
inline constexpr int warp_size = 1;

SQUALL_INLINE void sync_warp() {}

template <int Lanes, class Value, class Join>
SQUALL_INLINE Value join_lanes(const Value& value, const Join& /*join*/) {
  static_assert(Lanes == 1);
  return value;
}

#endif

// The active lanes are the threads of a warp that happen to construct this together. They can join
// their words in a few instructions from Ampere on. Elsewhere each thread counts as the only one.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
struct ActiveLanes {
  unsigned mask = __activemask();

  SQUALL_INLINE bool is_first() const { return threadIdx.x % warp_size == __ffs(mask) - 1; }

  SQUALL_INLINE Word max(Word word) const {
    const unsigned high = __reduce_max_sync(mask, static_cast<unsigned>(word >> 32));
    return Word{high} << 32 |
           __reduce_max_sync(mask, word >> 32 == high ? static_cast<unsigned>(word) : 0);
  }

  // The hardware adds 32 bits, so a word is cut into pieces that leave room for the carries.
  SQUALL_INLINE Word sum(Word word) const {
    Word total = 0;
    SQUALL_UNROLL
    for (int shift = 0; shift < 64; shift += 24)
      total += Word{__reduce_add_sync(mask, static_cast<unsigned>(word >> shift) & 0xffffff)}
               << shift;
    return total;
  }
};
#else
struct ActiveLanes {
  SQUALL_INLINE bool is_first() const { return true; }
  SQUALL_INLINE Word max(Word word) const { return word; }
  SQUALL_INLINE Word sum(Word word) const { return word; }
};
#endif

// A launch that has a guard does nothing unless the flag there is set.
SQUALL_INLINE bool is_called_off(const int* guard) {
  return guard != nullptr && load_fresh(guard) == 0;
}

// Waits until `is_ready()`, however long that takes, or until the host sets `*gives_up`.
template <class Test>
SQUALL_INLINE void poll(const int* gives_up, const Test& is_ready) {
  constexpr unsigned polls_per_look = 64;
  for (unsigned polls = 1; !is_ready(); ++polls) {
    if (polls % polls_per_look == 0 && load_fresh(gives_up) != 0) return;
    pause_polling();
  }
}

}  // namespace squall
