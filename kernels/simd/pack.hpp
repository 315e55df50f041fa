// A number type that holds one value for each of several elements, in a SIMD register.
//
// The compiler's vector extension does the arithmetic. Unlike std::experimental::simd, a pack can
// be made from any constant, as the physics expects of its number type.
#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include "kernels/simd/shuffle.hpp"
#include "kernels/simd/x86.hpp"

namespace squall {

template <class T, int Bytes>
class Pack {
 public:
  static constexpr int lanes = Bytes / sizeof(T);

  using Scalar = T;
  using Lane = std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>;
  using Vector [[gnu::vector_size(Bytes)]] = T;
  using Lanes [[gnu::vector_size(Bytes)]] = Lane;  // Lanes holds a mask, or an index per lane.

  // Copying is explicit, or GCC would move a structure of packs through memory, 16 bytes at a time.
  Pack() = default;
  SQUALL_INLINE Pack(const Pack& other) : v_(other.v_) {}
  SQUALL_INLINE Pack& operator=(const Pack& other) {
    v_ = other.v_;
    return *this;
  }

  SQUALL_INLINE explicit Pack(double value) : v_(static_cast<T>(value) - Vector{}) {}

  // Returns the pack at an address, which must be aligned for one.
  SQUALL_INLINE static const Pack* at(const T* address) {
    return reinterpret_cast<const Pack*>(address);
  }

  // These addresses need only be aligned for a T.
  SQUALL_INLINE static Pack load(const T* address) {
    return of(*reinterpret_cast<const Unaligned*>(address));
  }
  SQUALL_INLINE void store(T* address) const { *reinterpret_cast<Unaligned*>(address) = v_; }

  // `value(lane)` gives each lane.
  template <class Value>
  SQUALL_INLINE static Pack from_lanes(const Value& value) {
    return from_lanes(value, std::make_integer_sequence<int, lanes>{});
  }

  // `address(i)` says where lanes 4i to 4i + 3 are loaded from, or stored to.
  template <class Address>
  SQUALL_INLINE static Pack from_fours(const Address& address) {
    const auto four = [&](int i) { return *reinterpret_cast<const Four*>(address(i)); };
    if constexpr (lanes == 4) {
      return of(four(0));
    } else if constexpr (lanes == 8) {
      return of(x86::join(four(0), four(1)));
    } else {
      return of(x86::join(x86::join(four(0), four(1)), x86::join(four(2), four(3))));
    }
  }

  template <class Address>
  SQUALL_INLINE void to_fours(const Address& address) const {
    for (int i = 0; i < lanes / 4; ++i)
      *reinterpret_cast<Four*>(address(i)) = reinterpret_cast<const Four*>(&v_)[i];
  }

  // Swaps the lanes of `a` whose indices have `Bit` set with those of `b` whose indices do not.
  template <int Bit>
  SQUALL_INLINE static void trade(Pack& a, Pack& b) {
    trade<Bit>(a.v_, b.v_, std::make_integer_sequence<int, lanes>{});
  }

  SQUALL_INLINE static Lanes lane_numbers() {
    Lanes numbers{};
    for (int lane = 0; lane < lanes; ++lane) numbers[lane] = lane;
    return numbers;
  }

  SQUALL_INLINE static bool any(Lanes mask) {
    Lane found = 0;
    for (int lane = 0; lane < lanes; ++lane) found |= mask[lane];
    return found != 0;
  }

  SQUALL_INLINE static Pack gather(const T* values, Lanes offsets) {
    if constexpr (is_avx512) {
      using Words [[gnu::vector_size(Bytes)]] = long long;
      return of(x86::gather(values, reinterpret_cast<Words>(offsets)));
    } else {
      return from_lanes([&](int lane) { return values[offsets[lane]]; });
    }
  }

  SQUALL_INLINE T operator[](int lane) const { return v_[lane]; }

  SQUALL_INLINE friend Pack operator+(Pack a, Pack b) { return of(a.v_ + b.v_); }
  SQUALL_INLINE friend Pack operator-(Pack a, Pack b) { return of(a.v_ - b.v_); }
  SQUALL_INLINE friend Pack operator*(Pack a, Pack b) { return of(a.v_ * b.v_); }
  SQUALL_INLINE friend Pack operator/(Pack a, Pack b) { return of(a.v_ / b.v_); }
  SQUALL_INLINE friend Pack operator-(Pack a) { return of(-a.v_); }
  SQUALL_INLINE friend Lanes operator>=(Pack a, Pack b) { return a.v_ >= b.v_; }
  SQUALL_INLINE friend Lanes operator>(Pack a, Pack b) { return a.v_ > b.v_; }

  SQUALL_INLINE friend Pack select(Lanes mask, Pack a, Pack b) { return of(mask ? a.v_ : b.v_); }
  SQUALL_INLINE friend Pack min(Pack a, Pack b) { return of(b.v_ < a.v_ ? b.v_ : a.v_); }
  SQUALL_INLINE friend Pack max(Pack a, Pack b) { return of(a.v_ < b.v_ ? b.v_ : a.v_); }
  SQUALL_INLINE friend Pack abs(Pack a) { return max(a, -a); }

  SQUALL_INLINE friend Pack madd(Pack a, Pack b, Pack c) {
    if constexpr (is_avx2 || is_avx512) {
      return of(x86::madd(a.v_, b.v_, c.v_));
    } else {
      return a * b + c;
    }
  }

  // With AVX-512, division and square root are slow. A series in the error e of the hardware's
  // estimate is good to about one unit in the last place.
  SQUALL_INLINE friend Pack reciprocal(Pack a) {
    if constexpr (is_avx512) {
      const Pack estimate = of(x86::estimate_reciprocal(a.v_));
      const Pack e = madd(-a, estimate, Pack(1));
      const Pack better = madd(estimate, e, estimate);
      return is_single ? better : madd(better, e * e, better);
    } else {
      return Pack(1) / a;
    }
  }

  SQUALL_INLINE friend Pack sqrt_ratio(Pack a, Pack b) {
    if constexpr (is_avx512) {
      const Pack product = a * b;
      const Pack estimate = of(x86::estimate_inverse_sqrt(product.v_));
      const Pack e = madd(-product * estimate, estimate, Pack(1));
      const Pack series =
          is_single ? Pack(0.5) : madd(madd(Pack(0.3125), e, Pack(0.375)), e, Pack(0.5));
      const Pack root = a * estimate;
      return madd(root * e, series, root);
    } else {
      return positive_sqrt(a / b);
    }
  }

  SQUALL_INLINE friend Pack positive_sqrt(Pack a) {
    if constexpr (is_avx512) {
      return sqrt_ratio(a, Pack(1));
    } else if constexpr (is_avx2) {
      return of(x86::sqrt(a.v_));
    } else {
      return from_lanes([&](int lane) { return std::sqrt(a.v_[lane]); });
    }
  }

  SQUALL_INLINE friend Pack positive_pow(Pack x, Pack y) {
    if constexpr (is_avx2 || is_avx512) {
      return of(x86::pow(x.v_, y.v_));
    } else {
      return from_lanes([&](int lane) { return std::pow(x[lane], y[lane]); });
    }
  }

 private:
  static constexpr bool is_avx2 = Bytes == 32;
  static constexpr bool is_avx512 = Bytes == 64;
  static constexpr bool is_single = sizeof(T) == 4;

  using Unaligned [[gnu::vector_size(Bytes), gnu::aligned(sizeof(T))]] = T;
  using Four [[gnu::vector_size(4 * sizeof(T)), gnu::aligned(16)]] = T;

  SQUALL_INLINE static Pack of(Vector vector) {
    Pack pack;
    pack.v_ = vector;
    return pack;
  }

  template <class Value, int... Numbers>
  SQUALL_INLINE static Pack from_lanes(const Value& value,
                                       std::integer_sequence<int, Numbers...> /*numbers*/) {
    return of(Vector{static_cast<T>(value(Numbers))...});
  }

  template <int Bit, int... I>
  SQUALL_INLINE static void trade(Vector& a, Vector& b,
                                  std::integer_sequence<int, I...> /*numbers*/) {
    const Vector low = shuffle<((I & Bit) != 0 ? lanes + I - Bit : I)...>(a, b);
    b = shuffle<((I & Bit) != 0 ? lanes + I : I + Bit)...>(a, b);
    a = low;
  }

  Vector v_;
};

}  // namespace squall
