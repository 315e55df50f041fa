// The quantities from which the Riemann solvers that work along a unit normal all start.
#pragma once

#include "kernels/physics/euler_flux.hpp"

namespace squall {

template <class T, int Dim = 2>
struct RiemannProblem {
  SQUALL_INLINE RiemannProblem(const Gas<T>& gas, const State<T, Dim>& left,
                               const State<T, Dim>& right, const Vec<T, Dim>& normal)
      : area(positive_sqrt(dot(normal, normal))),
        n(reciprocal(area) * normal),
        l(gas.primitive(left)),
        r(gas.primitive(right)),
        v_left(dot(l.velocity, n)),
        v_right(dot(r.velocity, n)) {}

  T area;
  Vec<T, Dim> n;
  Primitive<T, Dim> l;
  Primitive<T, Dim> r;
  T v_left;
  T v_right;
};

}  // namespace squall
