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
  SolutionView tensor_products;  // These are the quadrilaterals, or the hexahedra.
  SolutionView triangles;
  const ProbePoint* points;
  const double* weights;

  template <int Dim>
  SQUALL_INLINE State<double, Dim> state(Index i) const {
    const ProbePoint point = points[i];
    const SolutionView solution = point.is_triangle != 0 ? triangles : tensor_products;
    State<double, Dim> sum{};
    solution.read<Dim>(point.element, [&](const auto& state) {
      if (point.row < 0) {
        sum = state(~point.row);
        return;
      }
      // Few points are sampled, so memory latency sets the time. A batch of loads waits once.
      constexpr int batch = 16;
      for (int first = 0; first < solution.points; first += batch) {
        double batch_weights[batch];
        State<double, Dim> states[batch];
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

  template <int Dim>
  SQUALL_INLINE void at(Index i) const {
    const State<double, Dim> u = probe.state<Dim>(i);
    const Primitive<double, Dim> w = gas.primitive(u);
    store_state(values.get() + i, count,
                as_primitives ? make_state(w.density, w.velocity, w.pressure) : u);
  }
};

struct GradientProbeView {
  ProbeView states;
  ProbeView derivatives[3];

  template <int Dim>
  SQUALL_INLINE StateAndGradient<double, Dim> flow(Index i) const {
    return {states.state<Dim>(i),
            make_vec<Dim>([&](int axis) { return derivatives[axis].template state<Dim>(i); })};
  }
};

struct SampleGradients {
  GradientProbeView probe;
  Gas<double> gas;
  bool as_primitives;
  Index count;
  RowPointer values;  // [variable][axis][point]

  template <int Dim>
  SQUALL_INLINE void at(Index i) const {
    const StateAndGradient<double, Dim> flow = probe.flow<Dim>(i);
    const Gradient<State<double, Dim>, Dim> gradient =
        as_primitives ? primitive_gradient(gas, flow) : flow.gradient;
    SQUALL_UNROLL
    for (int axis = 0; axis < Dim; ++axis)
      store_state(values.get() + axis * count + i, Dim * count, gradient[axis]);
  }
};

// A load is a force and then its moment, which in two dimensions has only a z component.
constexpr int load_terms(int dimensions) {
  return dimensions == 3 ? 6 : 3;
}

struct SurfacePoint {
  Vec3<double> area;  // This is the quadrature weight times the normal out of the fluid.
  Vec3<double> arm;   // The arm starts at the origin of moments.
};

template <int Dim>
SQUALL_INLINE void store_load(double* terms, Index stride, const SurfacePoint& point,
                              const Vec<double, Dim>& force) {
  const auto moment = cross(vec_cast<double, Dim>(point.arm), force);
  SQUALL_UNROLL
  for (int axis = 0; axis < Dim; ++axis) {
    terms[axis * stride] = force[axis];
    if constexpr (Dim == 3) terms[(Dim + axis) * stride] = moment[axis];
  }
  if constexpr (Dim == 2) terms[Dim * stride] = moment;
}

struct SampleSurface {
  ProbeView probe;
  Gas<double> gas;
  const SurfacePoint* points;
  Index count;
  RowPointer terms;  // [term][point]

  template <int Dim>
  SQUALL_INLINE void at(Index i) const {
    const SurfacePoint point = points[i];
    store_load(terms.get() + i, count, point,
               gas.primitive(probe.state<Dim>(i)).pressure * vec_cast<double, Dim>(point.area));
  }
};

struct SampleFriction {
  GradientProbeView probe;
  Viscosity<double> viscosity;
  const SurfacePoint* points;
  Index count;
  RowPointer terms;  // The load of friction follows that of the pressure.

  template <int Dim>
  SQUALL_INLINE void at(Index i) const {
    const SurfacePoint point = points[i];
    store_load(
        terms.get() + load_terms(Dim) * count + i, count, point,
        viscosity.flux(probe.flow<Dim>(i)).along(vec_cast<double, Dim>(point.area)).momentum());
  }
};

}  // namespace squall
