// A number type that holds one value for each of several elements, in a SIMD register.
//
// It is as wide as the instruction set of the file that includes it. The compiler's vector
// extension does the arithmetic; unlike std::experimental::simd, this converts from any constant.
#pragma once

#if defined(__AVX2__)
#include <immintrin.h>
#endif

#include <cstdint>
#include <type_traits>
#include <utility>

#include "kernels/physics/number.hpp"

namespace squall {

template <class T, int Bytes>
class Pack {
 public:
  static constexpr int lanes = Bytes / sizeof(T);

  using Scalar = T;
  using Lane = std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>;
  using Vector [[gnu::vector_size(Bytes)]] = T;
  using Mask [[gnu::vector_size(Bytes)]] = Lane;

  // Where each lane lies in an array.
  struct Places {
    Lane at[lanes];
  };

  // GCC would copy a trivial structure of packs through memory, 16 bytes at a time.
  Pack() = default;
  SQUALL_INLINE Pack(const Pack& other) : v_(other.v_) {}
  SQUALL_INLINE Pack& operator=(const Pack& other) {
    v_ = other.v_;
    return *this;
  }

  SQUALL_INLINE explicit Pack(double value) : v_(static_cast<T>(value) - Vector{}) {}

  // The pack at an address that is aligned for one.
  SQUALL_INLINE static Pack* at(T* address) { return reinterpret_cast<Pack*>(address); }
  SQUALL_INLINE static const Pack* at(const T* address) {
    return reinterpret_cast<const Pack*>(address);
  }

  // `value(lane)` gives each lane.
  template <class Value>
  SQUALL_INLINE static Pack from_lanes(const Value& value) {
    return from_lanes(value, std::make_integer_sequence<int, lanes>{});
  }

  SQUALL_INLINE static Pack load(const T* first) {
    Pack pack;
    __builtin_memcpy(&pack.v_, first, Bytes);
    return pack;
  }

  SQUALL_INLINE void store(T* first) const { __builtin_memcpy(first, &v_, Bytes); }

  SQUALL_INLINE static Pack gather(const T* values, const Places& places) {
#if defined(__AVX512F__)
    const __m512i at = _mm512_loadu_si512(places.at);
    if constexpr (sizeof(T) == 4) {
      return of(_mm512_mask_i32gather_ps(Vector{}, 0xffff, at, values, 4));
    } else {
      return of(_mm512_mask_i64gather_pd(Vector{}, 0xff, at, values, 8));
    }
#else
    return from_lanes([&](int lane) { return values[places.at[lane]]; });
#endif
  }

  SQUALL_INLINE void scatter(T* values, const Places& places) const {
#if defined(__AVX512F__)
    const __m512i at = _mm512_loadu_si512(places.at);
    if constexpr (sizeof(T) == 4) {
      _mm512_i32scatter_ps(values, at, v_, 4);
    } else {
      _mm512_i64scatter_pd(values, at, v_, 8);
    }
#else
    for (int lane = 0; lane < lanes; ++lane) values[places.at[lane]] = v_[lane];
#endif
  }

  SQUALL_INLINE friend Pack operator+(Pack a, Pack b) {
    return of(a.v_ + b.v_);
  }
  SQUALL_INLINE friend Pack operator-(Pack a, Pack b) {
    return of(a.v_ - b.v_);
  }
  SQUALL_INLINE friend Pack operator*(Pack a, Pack b) {
    return of(a.v_ * b.v_);
  }
  SQUALL_INLINE friend Pack operator/(Pack a, Pack b) {
    return of(a.v_ / b.v_);
  }
  SQUALL_INLINE friend Pack operator-(Pack a) {
    return of(-a.v_);
  }
  SQUALL_INLINE friend Mask operator>=(Pack a, Pack b) {
    return a.v_ >= b.v_;
  }

  SQUALL_INLINE friend Pack select(Mask mask, Pack a, Pack b) {
    return of(mask ? a.v_ : b.v_);
  }
  SQUALL_INLINE friend Pack min(Pack a, Pack b) {
    return of(b.v_ < a.v_ ? b.v_ : a.v_);
  }
  SQUALL_INLINE friend Pack max(Pack a, Pack b) {
    return of(a.v_ < b.v_ ? b.v_ : a.v_);
  }
  SQUALL_INLINE friend Pack abs(Pack a) {
    return max(a, -a);
  }

  SQUALL_INLINE friend Pack madd(Pack a, Pack b, Pack c) {
#if defined(__AVX512F__)
    if constexpr (sizeof(T) == 4) {
      return of(_mm512_fmadd_ps(a.v_, b.v_, c.v_));
    } else {
      return of(_mm512_fmadd_pd(a.v_, b.v_, c.v_));
    }
#elif defined(__AVX2__) && defined(__FMA__)
    if constexpr (sizeof(T) == 4) {
      return of(_mm256_fmadd_ps(a.v_, b.v_, c.v_));
    } else {
      return of(_mm256_fmadd_pd(a.v_, b.v_, c.v_));
    }
#else
    return a * b + c;
#endif
  }

  SQUALL_INLINE friend Pack sqrt(Pack a) {
#if defined(__AVX512F__)
    if constexpr (sizeof(T) == 4) {
      return of(_mm512_maskz_sqrt_ps(0xffff, a.v_));
    } else {
      return of(_mm512_maskz_sqrt_pd(0xff, a.v_));
    }
#elif defined(__AVX2__)
    if constexpr (sizeof(T) == 4) {
      return of(_mm256_sqrt_ps(a.v_));
    } else {
      return of(_mm256_sqrt_pd(a.v_));
    }
#else
    return from_lanes([&](int lane) { return std::sqrt(a.v_[lane]); });
#endif
  }

 private:
  SQUALL_INLINE static Pack of(Vector vector) {
    Pack pack;
    pack.v_ = vector;
    return pack;
  }

  template <class Value, int... Lanes>
  SQUALL_INLINE static Pack from_lanes(const Value& value,
                                       std::integer_sequence<int, Lanes...> /*lanes*/) {
    return of(Vector{static_cast<T>(value(Lanes))...});
  }

  Vector v_;
};

}  // namespace squall
