// The arithmetic that kernels are written in, for the host compiler and for NVRTC.
//
// Neither compiler may fuse a multiplication with an addition by itself: `madd` says where. A
// formula then gives the same bits wherever it is inlined, whatever the patch or the rank.
#pragma once

#ifdef __CUDACC_RTC__
#define SQUALL_INLINE __forceinline__
#define SQUALL_OUTLINE __forceinline__
#define SQUALL_INLINE_LAMBDA
#define SQUALL_ASSUME(condition) __builtin_assume(condition)
#define SQUALL_PRAGMA(text) _Pragma(#text)
#define SQUALL_UNROLL SQUALL_PRAGMA(unroll)
#define SQUALL_UNROLL_BY(count) SQUALL_PRAGMA(unroll count)
#else
#include <algorithm>
#include <bit>
#include <cmath>
#define SQUALL_INLINE [[gnu::always_inline]] inline
// The kernels of every order share one copy of such a function.
#define SQUALL_OUTLINE [[gnu::noinline, gnu::flatten]]
#define SQUALL_INLINE_LAMBDA __attribute__((always_inline))
#define SQUALL_ASSUME(condition) ((condition) ? void() : __builtin_trap())
#define SQUALL_UNROLL
#define SQUALL_UNROLL_BY(count)
#endif

namespace squall {

// An Index is wide enough for any count of values on one rank. NVRTC has no <cstdint>.
using Index = long long;

template <class T>
constexpr T round_off = sizeof(T) == 4 ? T(0x1p-23) : T(0x1p-52);

// `select` is a branch that a pack of numbers can take too, with a mask for its condition.
SQUALL_INLINE float select(bool condition, float a, float b) {
  return condition ? a : b;
}
SQUALL_INLINE double select(bool condition, double a, double b) {
  return condition ? a : b;
}

#ifdef __CUDACC_RTC__

SQUALL_INLINE float madd(float a, float b, float c) {
  return fmaf(a, b, c);
}
SQUALL_INLINE double madd(double a, double b, double c) {
  return fma(a, b, c);
}

// These are the host's forms. CUDA's own treat NaN with care, which is free only for a float.
template <class T>
SQUALL_INLINE T min(T a, T b) {
  return b < a ? b : a;
}

template <class T>
SQUALL_INLINE T max(T a, T b) {
  return a < b ? b : a;
}

SQUALL_INLINE float min(float a, float b) {
  return fminf(a, b);
}
SQUALL_INLINE float max(float a, float b) {
  return fmaxf(a, b);
}

// CUDA's division and square root branch to handle subnormal numbers. These do not, and are good
// to about one unit in the last place: the hardware's 20-bit estimate, then one cubic iteration.
SQUALL_INLINE float reciprocal(float x) {
  float estimate;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(x));
  return estimate;
}

SQUALL_INLINE double reciprocal(double x) {
  double estimate;
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(estimate) : "d"(x));
  const double error = fma(-x, estimate, 1.0);
  return fma(estimate, fma(error, error, error), estimate);
}

SQUALL_INLINE float inverse_sqrt(float x) {
  return rsqrtf(x);
}

SQUALL_INLINE double inverse_sqrt(double x) {
  double estimate;
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(estimate) : "d"(x));
  const double error = fma(-x * estimate, estimate, 1.0);
  return fma(estimate * error, fma(0.375, error, 0.5), estimate);
}

template <class T>
SQUALL_INLINE T positive_sqrt(T x) {
  return x * inverse_sqrt(x);
}

template <class T>
SQUALL_INLINE T sqrt_ratio(T a, T b) {
  return a * inverse_sqrt(a * b);
}

// This form costs a quarter as much as pow, which works in extended precision.
template <class T>
SQUALL_INLINE T positive_pow(T x, T y) {
  return exp(y * log(x));
}

// Returns x^y to about six digits, for x and y of moderate size.
SQUALL_INLINE float rough_pow(float x, float y) {
  asm("lg2.approx.ftz.f32 %0, %0; mul.f32 %0, %0, %1; ex2.approx.ftz.f32 %0, %0;"
      : "+f"(x)
      : "f"(y));
  return x;
}

SQUALL_INLINE unsigned long long bits_of(double x) {
  return __double_as_longlong(x);
}

SQUALL_INLINE double from_bits(unsigned long long bits) {
  return __longlong_as_double(bits);
}

#else

using std::abs;
using std::ceil;
using std::isfinite;
using std::isnan;
using std::ldexp;
using std::log10;
using std::max;
using std::min;
using std::pow;
using std::sin;
using std::sqrt;

// Returns a b + c.
SQUALL_INLINE float madd(float a, float b, float c) {
  return a * b + c;
}
SQUALL_INLINE double madd(double a, double b, double c) {
  return a * b + c;
}

template <class T>
SQUALL_INLINE T reciprocal(T x) {
  return T(1) / x;
}

// Returns sqrt(x), for x > 0.
template <class T>
SQUALL_INLINE T positive_sqrt(T x) {
  return sqrt(x);
}

// Returns sqrt(a/b), for a, b > 0.
template <class T>
SQUALL_INLINE T sqrt_ratio(T a, T b) {
  return sqrt(a / b);
}

// Returns x^y, for x > 0.
template <class T>
SQUALL_INLINE T positive_pow(T x, T y) {
  return pow(x, y);
}

SQUALL_INLINE float rough_pow(float x, float y) {
  return pow(x, y);
}

SQUALL_INLINE unsigned long long bits_of(double x) {
  return std::bit_cast<unsigned long long>(x);
}

SQUALL_INLINE double from_bits(unsigned long long bits) {
  return std::bit_cast<double>(bits);
}

#endif

// Returns the maximum. Unlike max, it returns NaN if either argument is NaN.
SQUALL_INLINE double greater(double a, double b) {
  return isnan(a) || a >= b ? a : b;
}

}  // namespace squall
