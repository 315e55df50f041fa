// Vectors in the plane.
#pragma once

#include "kernels/physics/number.hpp"

namespace squall {

// Aligned so that a GPU loads two scalars at once; SIMD packs need only their own alignment.
template <class T>
struct alignas(sizeof(T) <= 8 ? 2 * sizeof(T) : alignof(T)) Vec2 {
  T x, y;
};

template <class T>
SQUALL_INLINE Vec2<T> operator+(const Vec2<T>& a, const Vec2<T>& b) {
  return {a.x + b.x, a.y + b.y};
}

template <class T>
SQUALL_INLINE Vec2<T> operator-(const Vec2<T>& a, const Vec2<T>& b) {
  return {a.x - b.x, a.y - b.y};
}

template <class T>
SQUALL_INLINE Vec2<T> operator*(const T& scale, const Vec2<T>& a) {
  return {scale * a.x, scale * a.y};
}

template <class T>
SQUALL_INLINE Vec2<T> madd(const T& scale, const Vec2<T>& a, const Vec2<T>& b) {
  return {madd(scale, a.x, b.x), madd(scale, a.y, b.y)};
}

template <class Mask, class T>
SQUALL_INLINE Vec2<T> select(const Mask& mask, const Vec2<T>& a, const Vec2<T>& b) {
  return {select(mask, a.x, b.x), select(mask, a.y, b.y)};
}

template <class T>
SQUALL_INLINE T dot(const Vec2<T>& a, const Vec2<T>& b) {
  return madd(a.x, b.x, a.y * b.y);
}

template <class T>
SQUALL_INLINE T cross(const Vec2<T>& a, const Vec2<T>& b) {
  return madd(a.x, b.y, -(a.y * b.x));
}

template <class T>
SQUALL_INLINE T length(const Vec2<T>& a) {
  return sqrt(dot(a, a));
}

template <class To, class From>
SQUALL_INLINE Vec2<To> vec2_cast(const Vec2<From>& a) {
  return {static_cast<To>(a.x), static_cast<To>(a.y)};
}

}  // namespace squall
