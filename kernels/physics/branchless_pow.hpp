// A power without branches, so that a GPU can work on several at once.
#pragma once

#include "kernels/physics/number.hpp"

namespace squall {

// Returns x^y for a positive, normal x, to about 1 + |y ln x| units in the last place. A result
// beyond the range of a double is held near its end. Unlike pow, this does not pass a NaN in x on.
SQUALL_INLINE double branchless_pow(double x, double y) {
  constexpr int mantissa_bits = 52;
  constexpr double ln2_high = 0x1.62e42fep-1;  // Its product with an exponent is exact.
  constexpr double ln2_low = 0x1.f473de6af278fp-30;

  // With x = 2^e m and s = (m - 1)/(m + 1), ln m = 2 (s + s^3/3 + s^5/5 + ...), and |s| < 0.172.
  const long long e = static_cast<long long>(bits_of(x) - 0x3fe6a09e00000000) >> mantissa_bits;
  const double m = from_bits(bits_of(x) - (static_cast<unsigned long long>(e) << mantissa_bits));
  const double s = (m - 1) * reciprocal(m + 1);
  double odd_terms = 2.0 / 19;
  SQUALL_UNROLL
  for (int power = 17; power > 0; power -= 2) odd_terms = madd(odd_terms, s * s, 2.0 / power);
  const double z =
      y * madd(static_cast<double>(static_cast<int>(e)), ln2_high + ln2_low, s * odd_terms);

  // With z = k ln 2 + r, e^z = 2^k (1 + r + r^2/2 + ...), and |r| < 0.347.
  constexpr double rounder = 0x1.8p52;
  const double shifted = madd(z, 1 / (ln2_high + ln2_low), rounder);
  const double k = shifted - rounder;
  const double r = madd(-k, ln2_low, madd(-k, ln2_high, z));
  double factorial = 6227020800;  // 13!
  double series = 1 / factorial;
  SQUALL_UNROLL
  for (int power = 13; power > 0; --power) {
    factorial /= power;
    series = madd(series, r, 1 / factorial);
  }
  const long long exponent = min(max(static_cast<int>(bits_of(shifted)), -1021), 1022);
  return from_bits(bits_of(series) + (static_cast<unsigned long long>(exponent) << mantissa_bits));
}

}  // namespace squall
