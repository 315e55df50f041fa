// Metric terms of the map from reference coordinates (xi, eta) to (x, y).
#pragma once

#include "kernels/physics/vec2.hpp"

namespace squall {

// The rows of S = J d(xi, eta)/d(x, y), from the map's derivative along the other coordinate.
template <class T>
SQUALL_INLINE Vec2<T> metric_xi(const Vec2<T>& along_eta) {
  return {along_eta.y, -along_eta.x};
}

template <class T>
SQUALL_INLINE Vec2<T> metric_eta(const Vec2<T>& along_xi) {
  return {-along_xi.y, along_xi.x};
}

// The components that are stored for a point: both rows of S, then 1/J.
enum MetricComponent : int { xi_x, xi_y, eta_x, eta_y, inverse_jacobian, metric_components };

// A straight-sided element, x = x0 + a xi + b eta + twist xi eta. Triangles have no twist.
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
    const Index step = stride;
    return {{first[0], first[step]},
            {first[2 * step], first[3 * step]},
            {first[4 * step], first[5 * step]}};
  }
};

}  // namespace squall
