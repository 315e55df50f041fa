// Vectors in two and three dimensions. A component may be a number, a state or another vector.
#pragma once

#include "kernels/physics/number.hpp"

namespace squall {

template <class T, int Dim>
struct Vec;

// The alignment lets a GPU load two scalars at once. SIMD packs need only their own alignment.
template <class T>
struct alignas(sizeof(T) <= 8 ? 2 * sizeof(T) : alignof(T)) Vec<T, 2> {
  T x, y;

  SQUALL_INLINE const T& operator[](int axis) const { return axis == 0 ? x : y; }
};

template <class T>
struct Vec<T, 3> {
  T x, y, z;

  SQUALL_INLINE const T& operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
};

template <class T>
using Vec2 = Vec<T, 2>;

template <class T>
using Vec3 = Vec<T, 3>;

// A tensor is stored by rows.
template <class T, int Dim>
using Tensor = Vec<Vec<T, Dim>, Dim>;

// A gradient holds the derivative of a value along each axis.
template <class Value, int Dim = 2>
using Gradient = Vec<Value, Dim>;

// Returns the vector whose components are component(0), component(1), ...
template <int Dim, class Component>
SQUALL_INLINE auto make_vec(const Component& component) -> Vec<decltype(component(0)), Dim> {
  if constexpr (Dim == 2) return {component(0), component(1)};
  if constexpr (Dim == 3) return {component(0), component(1), component(2)};
}

template <class T, int Dim>
SQUALL_INLINE Vec<T, Dim> operator+(const Vec<T, Dim>& a, const Vec<T, Dim>& b) {
  if constexpr (Dim == 2) return {a.x + b.x, a.y + b.y};
  if constexpr (Dim == 3) return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class T, int Dim>
SQUALL_INLINE Vec<T, Dim> operator-(const Vec<T, Dim>& a, const Vec<T, Dim>& b) {
  if constexpr (Dim == 2) return {a.x - b.x, a.y - b.y};
  if constexpr (Dim == 3) return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class T, int Dim>
SQUALL_INLINE Vec<T, Dim> operator-(const Vec<T, Dim>& a) {
  if constexpr (Dim == 2) return {-a.x, -a.y};
  if constexpr (Dim == 3) return {-a.x, -a.y, -a.z};
}

template <class T, int Dim>
SQUALL_INLINE Vec<T, Dim> operator*(const T& scale, const Vec<T, Dim>& a) {
  if constexpr (Dim == 2) return {scale * a.x, scale * a.y};
  if constexpr (Dim == 3) return {scale * a.x, scale * a.y, scale * a.z};
}

template <class T, int Dim>
SQUALL_INLINE Vec<T, Dim> madd(const T& scale, const Vec<T, Dim>& a, const Vec<T, Dim>& b) {
  if constexpr (Dim == 2) return {madd(scale, a.x, b.x), madd(scale, a.y, b.y)};
  if constexpr (Dim == 3)
    return {madd(scale, a.x, b.x), madd(scale, a.y, b.y), madd(scale, a.z, b.z)};
}

template <class Mask, class T, int Dim>
SQUALL_INLINE Vec<T, Dim> select(const Mask& mask, const Vec<T, Dim>& a, const Vec<T, Dim>& b) {
  if constexpr (Dim == 2) return {select(mask, a.x, b.x), select(mask, a.y, b.y)};
  if constexpr (Dim == 3)
    return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z)};
}

template <class T, int Dim, class Value = T>
SQUALL_INLINE Value dot(const Vec<T, Dim>& a, const Vec<Value, Dim>& b) {
  if constexpr (Dim == 2) return madd(a.x, b.x, a.y * b.y);
  if constexpr (Dim == 3) return madd(a.x, b.x, madd(a.y, b.y, a.z * b.z));
}

// Returns a.b + c.
template <class T, int Dim, class Value>
SQUALL_INLINE Value dot_add(const Vec<T, Dim>& a, const Vec<Value, Dim>& b, const Value& c) {
  if constexpr (Dim == 2) return madd(a.x, b.x, madd(a.y, b.y, c));
  if constexpr (Dim == 3) return madd(a.x, b.x, madd(a.y, b.y, madd(a.z, b.z, c)));
}

// Returns term(0) + term(1) + ..., with a term for each axis.
template <int Dim, class Term>
SQUALL_INLINE auto sum_over_axes(const Term& term) {
  if constexpr (Dim == 2) return term(0) + term(1);
  if constexpr (Dim == 3) return term(0) + term(1) + term(2);
}

template <class T, int Dim>
SQUALL_INLINE Vec<T, Dim> column(const Tensor<T, Dim>& tensor, int axis) {
  return make_vec<Dim>([&](int row) SQUALL_INLINE_LAMBDA { return tensor[row][axis]; });
}

template <class T>
SQUALL_INLINE T cross(const Vec2<T>& a, const Vec2<T>& b) {
  return madd(a.x, b.y, -(a.y * b.x));
}

template <class T>
SQUALL_INLINE Vec3<T> cross(const Vec3<T>& a, const Vec3<T>& b) {
  return {madd(a.y, b.z, -(a.z * b.y)), madd(a.z, b.x, -(a.x * b.z)), madd(a.x, b.y, -(a.y * b.x))};
}

template <class T, int Dim>
SQUALL_INLINE T length(const Vec<T, Dim>& a) {
  return sqrt(dot(a, a));
}

// Returns the first `Dim` components, as numbers of another type.
template <class To, int Dim, class From>
SQUALL_INLINE Vec<To, Dim> vec_cast(const Vec3<From>& a) {
  return make_vec<Dim>([&](int axis) SQUALL_INLINE_LAMBDA { return static_cast<To>(a[axis]); });
}

}  // namespace squall
