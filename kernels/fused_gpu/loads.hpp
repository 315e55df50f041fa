// The kinds of load by which a fused kernel tells the GPU's caches what to keep.
#pragma once

#include "kernels/intrinsics.hpp"
#include "kernels/physics/state.hpp"

namespace squall {

// Loads a value in the widest pieces that its alignment allows, each by `load(address)`.
template <class Value, class Load>
SQUALL_INLINE Value load_pieces(const Value* address, [[maybe_unused]] const Load& load) {
#ifdef __CUDACC_RTC__
  Value value;
  if constexpr (alignof(Value) >= sizeof(int4)) {
    SQUALL_UNROLL
    for (int i = 0; i < sizeof(Value) / sizeof(int4); ++i) {
      const int4 piece = load(reinterpret_cast<const int4*>(address) + i);
      memcpy(reinterpret_cast<int4*>(&value) + i, &piece, sizeof(piece));
    }
  } else if constexpr (sizeof(Value) == sizeof(double)) {
    const double piece = load(reinterpret_cast<const double*>(address));
    memcpy(&value, &piece, sizeof(piece));
  } else {
    value = load(address);
  }
  return value;
#else
  return *address;
#endif
}

// Loads a value that will not be read again soon, which the cache should evict first.
template <class Value>
SQUALL_INLINE Value load_once(const Value* address) {
  return load_pieces(address, [](const auto* piece) { return __ldcs(piece); });
}

// Loads a value that no kernel changes, so that the compiler may move the load past any store.
template <class Value>
SQUALL_INLINE Value load_constant(const Value* address) {
  return load_pieces(address, [](const auto* piece) { return __ldg(piece); });
}

// Starts to bring a value into the GPU's cache.
template <class Value>
SQUALL_INLINE void prefetch([[maybe_unused]] const Value* address) {
#ifdef __CUDACC_RTC__
  SQUALL_UNROLL
  for (int byte = 0; byte < sizeof(Value); byte += 32)
    asm volatile("prefetch.global.L2 [%0];" ::"l"(reinterpret_cast<const char*>(address) + byte));
#endif
}

// From Hopper on, one thread can ask for a whole range. Only whole pairs of words are fetched.
SQUALL_INLINE void prefetch_range([[maybe_unused]] const void* first,
                                  [[maybe_unused]] unsigned bytes) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  asm volatile(
      "cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(reinterpret_cast<Index>(first) & -16),
      "r"(bytes & -16));
#endif
}

// Copies a state into shared memory, with its variables `stride` apart. From Ampere on the copy is
// asynchronous, so the thread must call await_copies before the barrier that hands it over.
template <class T>
SQUALL_INLINE void copy_once(T* to, int stride, const State<T>* from) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  unsigned long long policy;
  asm("createpolicy.fractional.L2::evict_first.b64 %0, 1.0;" : "=l"(policy));
  SQUALL_UNROLL
  for (int i = 0; i < plane_variables; ++i) {
    const unsigned target = __cvta_generic_to_shared(to + i * stride);
    asm volatile("cp.async.ca.shared.global.L2::cache_hint [%0], [%1], %2, %3;" ::"r"(target),
                 "l"(&(*from)[i]), "n"(sizeof(T)), "l"(policy));
  }
#else
  store_state(to, stride, load_once(from));
#endif
}

// Copies one value in the same way.
template <class Value>
SQUALL_INLINE void copy_async(Value* to, const Value* from) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  const unsigned target = __cvta_generic_to_shared(to);
  asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(target), "l"(from),
               "n"(sizeof(Value)));
#else
  memcpy(to, from, sizeof(Value));
#endif
}

SQUALL_INLINE void await_copies() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_all;" ::: "memory");
#endif
}

}  // namespace squall
