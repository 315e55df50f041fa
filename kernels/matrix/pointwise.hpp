// The pointwise kernels of the matrix path, which run between its matrix products.
//
// Fields are stored [point][variable][element]. Each kernel takes the index
// point * elements + element.
#pragma once

#include "kernels/field.hpp"
#include "kernels/filter/element_filter.hpp"
#include "kernels/metric.hpp"
#include "kernels/orientation.hpp"
#include "kernels/physics/riemann.hpp"
#include "kernels/stage.hpp"
#include "kernels/transfer.hpp"
#include "kernels/update.hpp"

namespace squall {

struct MatrixFace {
  int read_slot;
  int write_slot;
  bool is_left;
  Orientation orientation;
  FaceKind kind;
};

template <class T>
struct MatrixFaces {
  template <int Dim>
  struct Sides {
    State<T, Dim> left, right;
  };

  Index elements;
  int points;                // A face has this many flux points.
  const MatrixFace* faces;   // [face][element]
  const int* facing_points;  // [orientation][point]
  const T* normals;          // [flux point][axis][element], out of the left element

  SQUALL_INLINE int point(Index i) const { return static_cast<int>(i / elements) % points; }
  SQUALL_INLINE MatrixFace face(Index i) const {
    return faces[static_cast<int>(i / elements) / points * elements + i % elements];
  }

  // Orders an element's own value, and the one from across the face, as left and right.
  template <int Dim>
  SQUALL_INLINE Sides<Dim> sides(Index i, const State<T, Dim>& own, const SlotSet<T>& slots) const {
    const MatrixFace link = face(i);
    const State<T, Dim> other = slots.template load<Dim>(
        link.read_slot, facing_points[link.orientation.bits * points + point(i)]);
    return {select(link.is_left, own, other), select(link.is_left, other, own)};
  }
};

template <int Dim>
SQUALL_INLINE Index state_offset(Index i, Index elements) {
  return field_offset(i, elements, variables_in(Dim));
}

template <int Dim, class T>
SQUALL_INLINE Vec<T, Dim> normal_at(const MatrixFaces<T>& faces, Index i) {
  const T* first = faces.normals + field_offset(i, faces.elements, Dim);
  return make_vec<Dim>([&](int axis) { return first[axis * faces.elements]; });
}

// Reads the i-th point of a table of [point][component][element].
template <int Dim, class T>
SQUALL_INLINE Metric<T, Dim> stored_metric(const T* table, Index i, Index elements) {
  const T* first = table + field_offset(i, elements, metric_components_in(Dim));
  return load_metric<Dim>([&](int component) { return first[component * elements]; });
}

// Computes S F(u) at the solution or quadrature points, as [axis][point][variable][element].
template <class T>
struct VolumeFlux {
  Gas<T> gas;
  Index elements;
  int points;
  const T* solution;
  const T* metrics;
  T* flux;

  template <int Dim>
  SQUALL_INLINE void at(Index i) const {
    const Index offset = state_offset<Dim>(i, elements);
    const Metric<T, Dim> metric = stored_metric<Dim>(metrics, i, elements);
    const State<T, Dim> u = load_state<Dim>(solution + offset, elements);
    const Primitive<T, Dim> w = gas.primitive(u);
    SQUALL_UNROLL
    for (int axis = 0; axis < Dim; ++axis) {
      store_state(flux + offset + elements * variables_in(Dim) * points * axis, elements,
                  euler_flux(u, w, metric.rows[axis]));
    }
  }
};

// Replaces each trace by the common flux out of its element.
template <class T>
struct CommonFlux {
  static constexpr int resident_blocks = 3;

  StageArguments<T> stage;
  MatrixFaces<T> faces;
  T* traces;

  template <int Dim>
  SQUALL_INLINE void at(Index i) const {
    T* const trace = traces + state_offset<Dim>(i, faces.elements);
    const auto [left, right] = faces.sides(i, load_state<Dim>(trace, faces.elements), stage.inbox);
    const State<T, Dim> flux =
        inviscid_flux(stage.riemann, stage.gas, left, right, normal_at<Dim>(faces, i),
                      traits_of(faces.face(i).kind));
    store_state(trace, faces.elements, select(faces.face(i).is_left, flux, -flux));
  }
};

// Applies the Runge-Kutta update with dU/dt = -divergence/J.
template <class T>
struct UpdateSolution {
  static constexpr int resident_blocks = 4;

  StageRegisters<T> registers;
  Index elements;
  const T* divergence;
  const T* metrics;
  T* error_squares;

  template <int Dim>
  SQUALL_INLINE void at(Index i) const {
    const Index offset = state_offset<Dim>(i, elements);
    const Metric<T, Dim> metric = stored_metric<Dim>(metrics, i, elements);
    const T dt = registers.dt(i % elements);
    State<T, Dim> u = load_state<Dim>(registers.input + offset, elements);
    State<T, Dim> increment =
        (-dt * metric.inverse_jacobian) * load_state<Dim>(divergence + offset, elements);
    ErrorNorm<T> error;
    update_registers(registers, EvenPlaces{offset, elements}, dt, u.values, increment.values,
                     error);
    if (registers.measures_error()) error_squares[i] = error.result(registers.error.is_uniform);
  }
};

// Applies the entropy filter to the stage's output, given its traces. The kernel takes an element.
template <class T>
struct FilterElements {
  StageArguments<T> stage;
  Index elements;
  ModeCounts counts;
  const T* traces;
  T* room;  // This is idle memory, as large as a register.

  template <int Dim>
  SQUALL_INLINE void at(Index element) const {
    const FilterArguments<T>& filter = stage.filter;
    const T bound = filter.minima[element] = stage.template entropy_bound<Dim>(element);
    if (filter.pass == FilterPass::defer) return;

    const Index stride = variables_in(Dim) * elements;
    T* const solution = stage.registers.output + element;
    const auto load = [&](int point) {
      return load_state<Dim>(solution + point * stride, elements);
    };
    FilteredValues<T> minima = FilteredValues<T>::unbounded();
    for (int point = 0; point < filter.check_points; ++point) {
      const int flux_point = point - counts.all();
      minima.lower_to(FilteredValues<T>::of(
          stage.gas, flux_point < 0
                         ? load(point)
                         : load_state<Dim>(traces + flux_point * stride + element, elements)));
    }
    filter.minima[element] = minima.entropy;
    if (!minima.is_below(filter.floor(bound))) return;

    constexpr ModeCounts largest{2 * Dim, 8};
    static_assert(largest.all() == max_element_points(Dim));
    using Filter = ElementFilter<T, LoneTeam<T>, largest>;
    auto* const modes = reinterpret_cast<State<T, Dim>*>(room) + element * counts.all();
    typename Filter::template Levels<T> of_mean{};
    filter.minima[element] = Filter(filter, stage.gas, counts, modes, of_mean)
                                 .run(element, bound, load, [&](int point, const State<T, Dim>& u) {
                                   store_state(solution + point * stride, elements, u);
                                 });
  }
};

template <class T>
struct PublishTraces {
  StageArguments<T> stage;
  MatrixFaces<T> faces;
  const T* traces;

  template <int Dim>
  SQUALL_INLINE void at(Index i) const {
    const int slot = faces.face(i).write_slot;
    stage.outbox.publish(
        stage.gas, slot, faces.point(i),
        load_state<Dim>(traces + state_offset<Dim>(i, faces.elements), faces.elements));
    if (faces.point(i) > 0) return;
    const bool is_filtered = stage.filter.pass != FilterPass::skip;
    stage.outbox.slots.template store_tail<Dim>(
        slot, is_filtered ? stage.filter.minima[i % faces.elements] : 0);
  }
};

}  // namespace squall
