// The x86 instructions that the compiler's vector extension does not reach, overloaded on the type
// of register. A file sees only those of its own instruction set.
#pragma once

#ifdef __AVX2__
#include <immintrin.h>
#endif

#include "kernels/physics/number.hpp"

namespace squall::x86 {

// These deleted templates make the names exist on any processor.
template <class = void>
void madd() = delete;
template <class = void>
void sqrt() = delete;
template <class = void>
void pow() = delete;
template <class = void>
void gather() = delete;
template <class = void>
void join() = delete;
template <class = void>
void estimate_reciprocal() = delete;
template <class = void>
void estimate_inverse_sqrt() = delete;

// clang-format off
#if defined(__AVX2__) && defined(__FMA__)
SQUALL_INLINE __m256 madd(__m256 a, __m256 b, __m256 c) { return _mm256_fmadd_ps(a, b, c); }
SQUALL_INLINE __m256d madd(__m256d a, __m256d b, __m256d c) { return _mm256_fmadd_pd(a, b, c); }
SQUALL_INLINE __m256 sqrt(__m256 a) { return _mm256_sqrt_ps(a); }
SQUALL_INLINE __m256d sqrt(__m256d a) { return _mm256_sqrt_pd(a); }
SQUALL_INLINE __m256 join(__m128 low, __m128 high) { return _mm256_set_m128(high, low); }

// The powers come from glibc's libmvec, under the names that the vector function ABI gives them.
[[gnu::const]] __m256 pow(__m256 x, __m256 y) asm("_ZGVdN8vv_powf");
[[gnu::const]] __m256d pow(__m256d x, __m256d y) asm("_ZGVdN4vv_pow");
#endif

// AVX-512 uses the masked forms, because GCC warns of an uninitialised value inside the plain ones.
#ifdef __AVX512F__
SQUALL_INLINE __m512 madd(__m512 a, __m512 b, __m512 c) { return _mm512_fmadd_ps(a, b, c); }
SQUALL_INLINE __m512d madd(__m512d a, __m512d b, __m512d c) { return _mm512_fmadd_pd(a, b, c); }
[[gnu::const]] __m512 pow(__m512 x, __m512 y) asm("_ZGVeN16vv_powf");
[[gnu::const]] __m512d pow(__m512d x, __m512d y) asm("_ZGVeN8vv_pow");

// The estimates are good to 14 bits.
SQUALL_INLINE __m512 estimate_reciprocal(__m512 a) { return _mm512_maskz_rcp14_ps(0xffff, a); }
SQUALL_INLINE __m512d estimate_reciprocal(__m512d a) { return _mm512_maskz_rcp14_pd(0xff, a); }
SQUALL_INLINE __m512 estimate_inverse_sqrt(__m512 a) { return _mm512_maskz_rsqrt14_ps(0xffff, a); }
SQUALL_INLINE __m512d estimate_inverse_sqrt(__m512d a) { return _mm512_maskz_rsqrt14_pd(0xff, a); }
// clang-format on

SQUALL_INLINE __m512 join(__m256 low, __m256 high) {
  return _mm512_maskz_insertf32x8(0xffff, _mm512_castps256_ps512(low), high, 1);
}

SQUALL_INLINE __m512d join(__m256d low, __m256d high) {
  return _mm512_maskz_insertf64x4(0xff, _mm512_castpd256_pd512(low), high, 1);
}

SQUALL_INLINE __m512 gather(const float* values, __m512i at) {
  return _mm512_mask_i32gather_ps(__m512{}, 0xffff, at, values, sizeof(float));
}

SQUALL_INLINE __m512d gather(const double* values, __m512i at) {
  return _mm512_mask_i64gather_pd(__m512d{}, 0xff, at, values, sizeof(double));
}
#endif

}  // namespace squall::x86
