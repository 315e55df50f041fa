// The pointwise kernels of the matrix path, which run between its matrix products.
//
// Fields are stored [point][variable][element]. Each kernel takes the index
// point * elements + element.
#pragma once

#include "kernels/metric.hpp"
#include "kernels/stage.hpp"

namespace squall {

// Where the first variable of a kernel's point lies in a field of `components` to a point.
SQUALL_INLINE Index field_offset(Index i, Index elements, int components = variable_count) {
  return i + (i / elements) * (components - 1) * elements;
}

struct MatrixFace {
  int read_slot;
  int write_slot;
  bool is_left;
  bool reversed;  // the neighbour counts its flux points the other way
};

// S F(u) at the solution points: every point's xi component, then every point's eta component.
template <class T>
struct VolumeFlux {
  Gas<T> gas;
  Index elements;
  int points;
  const T* solution;
  const T* metrics;  // [point][MetricComponent][element]
  T* flux;

  SQUALL_INLINE void operator()(Index i) const {
    const Index at = field_offset(i, elements);
    const T* metric = metrics + field_offset(i, elements, metric_components);
    const State<T> u = load_state(solution + at, elements);
    const Primitive<T> w = gas.primitive(u);
    const Vec2<T> xi{metric[xi_x * elements], metric[xi_y * elements]};
    const Vec2<T> eta{metric[eta_x * elements], metric[eta_y * elements]};
    store_state(flux + at, elements, euler_flux(u, w, xi));
    store_state(flux + at + elements * variable_count * points, elements, euler_flux(u, w, eta));
  }
};

// Replaces each trace by the common flux out of its element.
template <class T>
struct CommonFlux {
  StageArguments<T> stage;
  Index elements;
  int face_points;
  const MatrixFace* faces;  // [face][element]
  const Vec2<T>* normals;   // the left element's, [flux point][element]
  T* traces;

  SQUALL_INLINE void operator()(Index i) const {
    const int flux_point = static_cast<int>(i / elements);
    const int point = flux_point % face_points;
    const MatrixFace face = faces[flux_point / face_points * elements + i % elements];
    T* const trace = traces + field_offset(i, elements);

    const State<T> own = load_state(trace, elements);
    const State<T> other = stage.inbox.face(
        face.read_slot, face_points)[face.reversed ? face_points - 1 - point : point];
    const State<T> flux =
        riemann_flux(stage.riemann_solver, stage.gas, select(face.is_left, own, other),
                     select(face.is_left, other, own), normals[i]);
    store_state(trace, elements, select(face.is_left, flux, -flux));
  }
};

// The Runge-Kutta update with du/dt = -divergence/J.
template <class T>
struct UpdateSolution {
  StageRegisters<T> registers;
  Index elements;
  const T* divergence;
  const T* metrics;

  SQUALL_INLINE void operator()(Index i) const {
    const Index at = field_offset(i, elements);
    const T* metric = metrics + field_offset(i, elements, metric_components);
    const T scale = -static_cast<T>(registers.clock->step) * metric[inverse_jacobian * elements];
    State<T> u = load_state(registers.input + at, elements);
    const State<T> increment = scale * load_state(divergence + at, elements);
    update_registers(registers, at, elements, u.values, increment.values);
  }
};

template <class T>
struct PublishTraces {
  StageArguments<T> stage;
  Index elements;
  int face_points;
  const MatrixFace* faces;
  const T* traces;

  SQUALL_INLINE void operator()(Index i) const {
    const int flux_point = static_cast<int>(i / elements);
    const MatrixFace face = faces[flux_point / face_points * elements + i % elements];
    stage.outbox.publish(stage.gas, face.write_slot, flux_point % face_points, face_points,
                         load_state(traces + field_offset(i, elements), elements));
  }
};

}  // namespace squall
