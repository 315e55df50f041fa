// Kernels that look at the solution at a list of points. Each takes a point's index.
#pragma once

#include "kernels/physics/gas.hpp"
#include "kernels/transfer.hpp"

namespace squall {

struct ProbePoint {
  int is_triangle;
  int element;
  int row;  // where its interpolation weights start, or ~point at a solution point
};

struct ProbeView {
  SolutionView quads;
  SolutionView triangles;
  const ProbePoint* points;
  const double* weights;

  SQUALL_INLINE State<double> state(Index i) const {
    const ProbePoint point = points[i];
    const SolutionView solution = point.is_triangle != 0 ? triangles : quads;
    State<double> sum{};
    solution.read(point.element, [&](const auto& state) {
      if (point.row < 0) {
        sum = state(~point.row);
        return;
      }
      // Few points are sampled, so the time is that of waiting for memory: once for each batch.
      constexpr int batch = 16;
      for (int first = 0; first < solution.points; first += batch) {
        double shares[batch];
        State<double> states[batch];
        SQUALL_UNROLL
        for (int k = 0; k < batch; ++k) {
          const int j = min(first + k, solution.points - 1);
          shares[k] = first + k == j ? weights[point.row + j] : 0;
          states[k] = state(j);
        }
        SQUALL_UNROLL
        for (int k = 0; k < batch; ++k) sum = madd(shares[k], states[k], sum);
      }
    });
    return sum;
  }
};

struct SampleStates {
  ProbeView probe;
  Gas<double> gas;
  bool as_primitives;
  Index count;
  double* values;  // [variable][point]

  SQUALL_INLINE void operator()(Index i) const {
    const State<double> u = probe.state(i);
    const Primitive<double> w = gas.primitive(u);
    store_state(values + i, count,
                as_primitives ? make_state(w.density, w.velocity, w.pressure) : u);
  }
};

enum SurfaceTerm : int { force_x, force_y, force_moment, mass_flow, surface_terms };

struct SurfacePoint {
  Vec2<double> area;  // the quadrature weight times the normal, out of the fluid
  Vec2<double> arm;   // from the origin of moments
};

struct SampleSurface {
  ProbeView probe;
  Gas<double> gas;
  const SurfacePoint* points;
  Index count;
  double* terms;  // [SurfaceTerm][point]

  SQUALL_INLINE void operator()(Index i) const {
    const SurfacePoint point = points[i];
    const State<double> u = probe.state(i);
    const Vec2<double> force = gas.primitive(u).pressure * point.area;
    store_state(terms + i, count,
                {{force.x, force.y, cross(point.arm, force), dot(u.momentum(), point.area)}});
  }
};

}  // namespace squall
