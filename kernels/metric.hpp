// Metric terms of the map from the reference coordinates, (xi, eta, zeta), to space.
#pragma once

#include "kernels/physics/vec.hpp"

namespace squall {

// Each row of S = J d(xi, eta)/d(x, y) comes from the map's derivative along the other coordinate.
template <class T>
SQUALL_INLINE Vec2<T> metric_xi(const Vec2<T>& along_eta) {
  return {along_eta.y, -along_eta.x};
}

template <class T>
SQUALL_INLINE Vec2<T> metric_eta(const Vec2<T>& along_xi) {
  return {-along_xi.y, along_xi.x};
}

// A point stores the rows of S, then 1/J. The names are of its components in two dimensions.
constexpr int metric_components_in(int dimensions) {
  return dimensions * dimensions + 1;
}

enum MetricComponent : int { xi_x, xi_y, eta_x, eta_y, inverse_jacobian, metric_components };

// Holds the metric terms at one point. A SIMD pack of them has the layout of MetricComponent.
template <class T, int Dim = 2>
struct Metric {
  Tensor<T, Dim> rows;  // These are the rows of S.
  T inverse_jacobian;

  SQUALL_INLINE const Vec<T, Dim>& xi() const { return rows.x; }
  SQUALL_INLINE const Vec<T, Dim>& eta() const { return rows.y; }

  // Turns the derivatives along the reference coordinates into the physical gradient.
  template <class Value>
  SQUALL_INLINE Gradient<Value, Dim> gradient(const Vec<Value, Dim>& derivatives) const {
    return make_vec<Dim>([&](int axis) SQUALL_INLINE_LAMBDA {
      return dot(inverse_jacobian * column(rows, axis), derivatives);
    });
  }
};

// `get(component)` reads a stored component.
template <int Dim = 2, class Get>
SQUALL_INLINE auto load_metric(const Get& get) -> Metric<decltype(get(0)), Dim> {
  const auto row = [&](int i) SQUALL_INLINE_LAMBDA {
    return make_vec<Dim>([&](int axis) SQUALL_INLINE_LAMBDA { return get(i * Dim + axis); });
  };
  return {make_vec<Dim>(row), get(Dim * Dim)};
}

// Returns the metric terms, given the derivatives of the element's map.
template <class T>
SQUALL_INLINE Metric<T> metric_of(const Vec2<T>& along_xi, const Vec2<T>& along_eta) {
  return {{metric_xi(along_eta), metric_eta(along_xi)}, reciprocal(cross(along_xi, along_eta))};
}

// Returns the rows of S, given the map's derivatives along xi, eta and zeta.
template <class T>
SQUALL_INLINE Tensor<T, 3> metric_rows(const Tensor<T, 3>& along) {
  return {cross(along.y, along.z), cross(along.z, along.x), cross(along.x, along.y)};
}

template <class T>
SQUALL_INLINE Metric<T, 3> metric_of(const Tensor<T, 3>& along) {
  const Tensor<T, 3> rows = metric_rows(along);
  return {rows, reciprocal(dot(along.x, rows.x))};
}

// A line of points runs along one axis of a hexahedron, and lies at (s, t) on the other two. A
// trilinear map's derivatives are linear in the coordinate r along it.
template <class T>
struct LineTangents {
  Vec3<T> along_r, along_s, s_slope, along_t, t_slope;

  // `term(axes)` is the map's coefficient of the product of some coordinates, with a bit for each.
  template <class Term>
  SQUALL_INLINE static LineTangents of(const Term& term, int axis, const T& s, const T& t) {
    const int r_bit = 1 << axis;
    const int s_bit = axis == 0 ? 2 : 1;
    const int t_bit = axis == 2 ? 2 : 4;
    const Vec3<T> all = term(7);
    const Vec3<T> st = term(s_bit | t_bit);
    const Vec3<T> rt = term(r_bit | t_bit);
    const Vec3<T> s_slope = madd(t, all, term(r_bit | s_bit));
    return {madd(s, s_slope, madd(t, rt, term(r_bit))), madd(t, st, term(s_bit)), s_slope,
            madd(s, st, term(t_bit)), madd(s, all, rt)};
  }

  // Returns the derivatives along s, t and r, which on a line along zeta are in the axes' order.
  SQUALL_INLINE Tensor<T, 3> at(const T& r) const {
    return {madd(r, s_slope, along_s), madd(r, t_slope, along_t), along_r};
  }
};

// A straight hexahedron has a trilinear map.
template <class T>
struct TrilinearMap {
  static constexpr int components = 21;

  Vec3<T> terms[7];  // [axes - 1]; see LineTangents.

  SQUALL_INLINE Tensor<T, 3> derivatives(const Vec3<T>& at) const {
    const auto term = [this](int axes) { return terms[axes - 1]; };
    return LineTangents<T>::of(term, 2, at.x, at.y).at(at.z);
  }
};

// The normal of a straight face is linear in the face's coordinates.
template <class T>
struct LinearNormal {
  static constexpr int components = 9;

  Vec3<T> middle, s_slope, t_slope;

  // The bits do not change if s and t change places or signs, as they may on the far side.
  SQUALL_INLINE Vec3<T> at(const T& s, const T& t) const {
    return middle + (s * s_slope + t * t_slope);
  }
};

// A straight plane element has the map x = x0 + a xi + b eta + twist xi eta. Triangles have no
// twist.
template <class T>
struct StraightMap {
  static constexpr int components = 6;

  Vec2<T> a, b, twist;

  SQUALL_INLINE Vec2<T> along_xi(const T& eta) const { return madd(eta, twist, a); }
  SQUALL_INLINE Vec2<T> along_eta(const T& xi) const { return madd(xi, twist, b); }

  SQUALL_INLINE T jacobian(const T& xi, const T& eta) const {
    return cross(along_xi(eta), along_eta(xi));
  }

  SQUALL_INLINE static StraightMap load(const T* first, int stride) {
    const Index wide_stride = stride;
    return {{first[0], first[wide_stride]},
            {first[2 * wide_stride], first[3 * wide_stride]},
            {first[4 * wide_stride], first[5 * wide_stride]}};
  }
};

}  // namespace squall
