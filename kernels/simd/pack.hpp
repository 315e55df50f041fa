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
  using Lanes [[gnu::vector_size(Bytes)]] = Lane;  // a mask, or an index for each lane

  // GCC would copy a trivial structure of packs through memory, 16 bytes at a time.
  Pack() = default;
  SQUALL_INLINE Pack(const Pack& other) : v_(other.v_) {}
  SQUALL_INLINE Pack& operator=(const Pack& other) {
    v_ = other.v_;
    return *this;
  }

  SQUALL_INLINE explicit Pack(double value) : v_(static_cast<T>(value) - Vector{}) {}

  // The pack at an address that is aligned for one.
  SQUALL_INLINE static const Pack* at(const T* address) {
    return reinterpret_cast<const Pack*>(address);
  }

  // `value(lane)` gives each lane.
  template <class Value>
  SQUALL_INLINE static Pack from_lanes(const Value& value) {
    return from_lanes(value, std::make_integer_sequence<int, lanes>{});
  }

  SQUALL_INLINE static Pack gather(const T* values, Lanes places) {
#if defined(__AVX512F__)
    const __m512i at = reinterpret_cast<__m512i>(places);
    if constexpr (sizeof(T) == 4) {
      return of(_mm512_mask_i32gather_ps(Vector{}, 0xffff, at, values, 4));
    } else {
      return of(_mm512_mask_i64gather_pd(Vector{}, 0xff, at, values, 8));
    }
#else
    return from_lanes([&](int lane) { return values[places[lane]]; });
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
  SQUALL_INLINE friend Lanes operator>=(Pack a, Pack b) {
    return a.v_ >= b.v_;
  }

  SQUALL_INLINE friend Pack select(Lanes mask, Pack a, Pack b) {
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

#if defined(__AVX512F__)
  // Division and square root are slow at this width. These refine the hardware's 14-bit estimates
  // by Newton's method, to about one unit in the last place.
  SQUALL_INLINE friend Pack reciprocal(Pack a) {
    Pack estimate;
    if constexpr (sizeof(T) == 4) {
      estimate = of(_mm512_maskz_rcp14_ps(0xffff, a.v_));
    } else {
      estimate = of(_mm512_maskz_rcp14_pd(0xff, a.v_));
    }
    for (int step = 0; step < newton_steps; ++step) {
      estimate = madd(estimate, madd(-a, estimate, Pack(1)), estimate);
    }
    return estimate;
  }

  SQUALL_INLINE friend Pack sqrt_ratio(Pack a, Pack b) {
    const Pack product = a * b;
    Pack estimate;
    if constexpr (sizeof(T) == 4) {
      estimate = of(_mm512_maskz_rsqrt14_ps(0xffff, product.v_));
    } else {
      estimate = of(_mm512_maskz_rsqrt14_pd(0xff, product.v_));
    }
    for (int step = 0; step < newton_steps; ++step) {
      estimate = madd(Pack(0.5) * estimate, madd(-product * estimate, estimate, Pack(1)), estimate);
    }
    return a * estimate;
  }

  SQUALL_INLINE friend Pack positive_sqrt(Pack a) {
    return sqrt_ratio(a, Pack(1));
  }
#else
  SQUALL_INLINE friend Pack sqrt(Pack a) {
#if defined(__AVX2__)
    if constexpr (sizeof(T) == 4) {
      return of(_mm256_sqrt_ps(a.v_));
    } else {
      return of(_mm256_sqrt_pd(a.v_));
    }
#else
    return from_lanes([&](int lane) { return std::sqrt(a.v_[lane]); });
#endif
  }
#endif

 private:
  static constexpr int newton_steps = sizeof(T) / 4;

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
