// The pointwise kernels of the matrix path, which run between its matrix products.
//
// Fields are stored [point][variable][element]. Each kernel takes the index
// point * elements + element.
#pragma once

#include "kernels/field.hpp"
#include "kernels/filter/element_filter.hpp"
#include "kernels/metric.hpp"
#include "kernels/stage.hpp"
#include "kernels/transfer.hpp"
#include "kernels/update.hpp"

namespace squall {

struct MatrixFace {
  int read_slot;
  int write_slot;
  bool is_left;
  bool reversed;  // the neighbour counts its flux points the other way
};

// S F(u) at the solution or quadrature points: every point's xi component, then every point's eta
// component.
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
    const State<T> other =
        stage.inbox.face(face.read_slot)[face.reversed ? face_points - 1 - point : point];
    const State<T> flux = riemann_flux(stage.riemann, stage.gas, select(face.is_left, own, other),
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
    const T step = registers.step(i % elements);
    State<T> u = load_state(registers.input + at, elements);
    State<T> increment =
        (-step * metric[inverse_jacobian * elements]) * load_state(divergence + at, elements);
    ErrorNorm<T> error;
    update_registers(registers, at, elements, step, u.values, increment.values, error);
    if (registers.measures_error())
      registers.error.parts[i] = error.result(registers.error.is_uniform);
  }
};

// The entropy filter on the stage's output, whose traces are given. Takes an element.
template <class T>
struct FilterElements {
  StageArguments<T> stage;
  Index elements;
  ModeCounts counts;
  const T* traces;

  SQUALL_INLINE void operator()(Index element) const {
    const FilterArguments<T>& filter = stage.filter;
    const T bound = filter.minima[element] = stage.entropy_bound(element);
    if (filter.pass == FilterPass::defer) return;

    const Index stride = variable_count * elements;
    T* const solution = stage.registers.output + element;
    const auto load = [&](int point) { return load_state(solution + point * stride, elements); };
    Vitals<T> lowest = Vitals<T>::greatest();
    for (int point = 0; point < filter.check_points; ++point) {
      const int flux_point = point - counts.all();
      lowest.lower_to(Vitals<T>::of(
          stage.gas, flux_point < 0
                         ? load(point)
                         : load_state(traces + flux_point * stride + element, elements)));
    }
    filter.minima[element] = lowest.entropy;
    if (!lowest.is_below(filter.floor(bound))) return;

    State<T> modes[most_element_points];
    filter.minima[element] = ElementFilter<T, LoneTeam<T>>(filter, stage.gas, counts, modes)
                                 .run(element, bound, load, [&](int point, const State<T>& u) {
                                   store_state(solution + point * stride, elements, u);
                                 });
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
    if (stage.filter.pass != FilterPass::skip && flux_point % face_points == 0) {
      stage.outbox.publish_entropy(face.write_slot, stage.filter.minima[i % elements]);
    }
  }
};

}  // namespace squall
