// Kernels that sample the solution at a list of points. Each takes a point's index.
#pragma once

#include "kernels/clock.hpp"
#include "kernels/physics/viscous_flux.hpp"
#include "kernels/transfer.hpp"

namespace squall {

struct ProbePoint {
  int is_triangle;
  int element;
  int row;  // The point's weights start here. A solution point has ~point instead.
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
      // Few points are sampled, so memory latency sets the time. A batch of loads waits once.
      constexpr int batch = 16;
      for (int first = 0; first < solution.points; first += batch) {
        double batch_weights[batch];
        State<double> states[batch];
        SQUALL_UNROLL
        for (int k = 0; k < batch; ++k) {
          const int j = min(first + k, solution.points - 1);
          batch_weights[k] = first + k == j ? weights[point.row + j] : 0;
          states[k] = state(j);
        }
        SQUALL_UNROLL
        for (int k = 0; k < batch; ++k) sum = madd(batch_weights[k], states[k], sum);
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
  RowPointer values;  // [variable][point]

  SQUALL_INLINE void operator()(Index i) const {
    const State<double> u = probe.state(i);
    const Primitive<double> w = gas.primitive(u);
    store_state(values.get() + i, count,
                as_primitives ? make_state(w.density, w.velocity, w.pressure) : u);
  }
};

struct GradientProbeView {
  ProbeView states, x, y;

  SQUALL_INLINE StateAndGradient<double> flow(Index i) const {
    return {states.state(i), {x.state(i), y.state(i)}};
  }
};

struct SampleGradients {
  GradientProbeView probe;
  Gas<double> gas;
  bool as_primitives;
  Index count;
  RowPointer values;  // [variable][x, y][point]

  SQUALL_INLINE void operator()(Index i) const {
    const StateAndGradient<double> flow = probe.flow(i);
    const Gradient<State<double>> gradient =
        as_primitives ? primitive_gradient(gas, flow) : flow.gradient;
    store_state(values.get() + i, 2 * count, gradient.x);
    store_state(values.get() + count + i, 2 * count, gradient.y);
  }
};

// The terms from `friction_x` on exist only in a viscous flow.
enum SurfaceTerm : int {
  force_x,
  force_y,
  force_moment,
  friction_x,
  friction_y,
  friction_moment,
  surface_terms
};

struct SurfacePoint {
  Vec2<double> area;  // This is the quadrature weight times the normal out of the fluid.
  Vec2<double> arm;   // The arm starts at the origin of moments.
};

// Stores a force and its moment, `stride` apart.
SQUALL_INLINE void store_load(double* terms, Index stride, const SurfacePoint& point,
                              Vec2<double> force) {
  terms[0] = force.x;
  terms[stride] = force.y;
  terms[2 * stride] = cross(point.arm, force);
}

struct SampleSurface {
  ProbeView probe;
  Gas<double> gas;
  const SurfacePoint* points;
  Index count;
  RowPointer terms;  // [SurfaceTerm][point]

  SQUALL_INLINE void operator()(Index i) const {
    const SurfacePoint point = points[i];
    store_load(terms.get() + force_x * count + i, count, point,
               gas.primitive(probe.state(i)).pressure * point.area);
  }
};

struct SampleFriction {
  GradientProbeView probe;
  Viscosity<double> viscosity;
  const SurfacePoint* points;
  Index count;
  RowPointer terms;

  SQUALL_INLINE void operator()(Index i) const {
    const SurfacePoint point = points[i];
    store_load(terms.get() + friction_x * count + i, count, point,
               viscosity.flux(probe.flow(i)).along(point.area).momentum());
  }
};

}  // namespace squall
