// What the Riemann solvers that work along a unit normal all start from.
#pragma once

#include "kernels/physics/euler_flux.hpp"

namespace squall {

template <class T>
struct RiemannProblem {
  SQUALL_INLINE RiemannProblem(const Gas<T>& gas, const State<T>& left, const State<T>& right,
                               const Vec2<T>& normal)
      : area(positive_sqrt(dot(normal, normal))),
        n(reciprocal(area) * normal),
        l(gas.primitive(left)),
        r(gas.primitive(right)),
        v_left(dot(l.velocity, n)),
        v_right(dot(r.velocity, n)) {}

  T area;
  Vec2<T> n;
  Primitive<T> l;
  Primitive<T> r;
  T v_left;
  T v_right;
};

}  // namespace squall
