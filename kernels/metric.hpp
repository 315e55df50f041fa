// Metric terms of the map from reference coordinates (xi, eta) to (x, y).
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

// A point stores both rows of S, then 1/J.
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

// `get(component)` reads a stored MetricComponent.
template <class Get>
SQUALL_INLINE auto load_metric(const Get& get) -> Metric<decltype(get(xi_x))> {
  return {{{get(xi_x), get(xi_y)}, {get(eta_x), get(eta_y)}}, get(inverse_jacobian)};
}

// Returns the metric terms, given the derivatives of the element's map.
template <class T>
SQUALL_INLINE Metric<T> metric_of(const Vec2<T>& along_xi, const Vec2<T>& along_eta) {
  return {{metric_xi(along_eta), metric_eta(along_xi)}, reciprocal(cross(along_xi, along_eta))};
}

// A straight element has the map x = x0 + a xi + b eta + twist xi eta. Triangles have no twist.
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
