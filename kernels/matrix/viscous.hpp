// The matrix path's kernels for the viscous terms, with the same layout as those in pointwise.hpp.
#pragma once

#include "kernels/matrix/pointwise.hpp"

namespace squall {

template <int Dim, class T>
SQUALL_INLINE Gradient<State<T, Dim>, Dim> load_gradient(const Vec3<T*>& fields, Index first,
                                                         Index stride) {
  return make_vec<Dim>([&](int axis) { return load_state<Dim>(fields[axis] + first, stride); });
}

// Addresses a solution and its gradient at some points of each element.
template <class T>
struct GradientField {
  Index elements;
  const T* states;
  Vec3<T*> gradient;
  const T* artificial;  // [element], or null

  template <int Dim>
  SQUALL_INLINE StateAndGradient<T, Dim> flow(Index i) const {
    const Index first = state_offset<Dim>(i, elements);
    return {load_state<Dim>(states + first, elements),
            load_gradient<Dim>(gradient, first, elements)};
  }

  SQUALL_INLINE const T* epsilon(Index i) const {
    return artificial == nullptr ? nullptr : artificial + i % elements;
  }
};

// Sets an element's artificial viscosity from its density's modes. The kernel takes an element.
template <class T>
struct SenseShocks {
  ArtificialViscosity model;
  Index elements;
  int points;
  int lower_modes;
  const T* to_modes;  // The modes of the highest degree come last.
  const T* solution;
  T* viscosities;

  template <int Dim>
  SQUALL_INLINE void at(Index element) const {
    ModeSquares<T> squares;
    for (int mode = 0; mode < points; ++mode) {
      T value = 0;
      for (int point = 0; point < points; ++point)
        value = madd(to_modes[mode * points + point],
                     solution[point * variables_in(Dim) * elements + element], value);
      squares.add(value, mode >= lower_modes);
    }
    viscosities[element] = model.of(squares);
  }
};

template <class T>
struct CommonSolution {
  StageArguments<T> stage;
  MatrixFaces<T> faces;
  const T* traces;
  T* solutions;
  T* penalties;

  template <int Dim>
  SQUALL_INLINE void at(Index i) const {
    const Index offset = state_offset<Dim>(i, faces.elements);
    const Ldg<T>& ldg = stage.viscous.ldg;
    const FaceTraits<bool> face = traits_of(faces.face(i).kind);
    const auto [left, right] =
        faces.sides(i, load_state<Dim>(traces + offset, faces.elements), stage.inbox);
    store_state(solutions + offset, faces.elements,
                ldg.common_solution(stage.gas, left, right, face));
    store_state(penalties + offset, faces.elements,
                ldg.penalty(left, right, normal_at<Dim>(faces, i), face));
  }
};

template <class T>
struct PhysicalGradient {
  Index elements;
  const T* metrics;
  Vec3<T*> derivatives;  // These are along the reference coordinates.
  Vec3<T*> result;

  template <int Dim>
  SQUALL_INLINE void at(Index i) const {
    const Index offset = state_offset<Dim>(i, elements);
    const Metric<T, Dim> metric = stored_metric<Dim>(metrics, i, elements);
    const auto gradient = metric.gradient(load_gradient<Dim>(derivatives, offset, elements));
    SQUALL_UNROLL
    for (int axis = 0; axis < Dim; ++axis)
      store_state(result[axis] + offset, elements, gradient[axis]);
  }
};

template <class T>
struct PublishOneSidedFluxes {
  StageArguments<T> stage;
  MatrixFaces<T> faces;
  GradientField<T> traces;
  T* common_solutions;  // Each point's own flux replaces its common solution.

  template <int Dim>
  SQUALL_INLINE void at(Index i) const {
    const ViscousArguments<T>& viscous = stage.viscous;
    const MatrixFace face = faces.face(i);
    T* const own = common_solutions + state_offset<Dim>(i, faces.elements);
    const State<T, Dim> flux =
        stage.one_sided_flux(traces.template flow<Dim>(i), traces.epsilon(i),
                             normal_at<Dim>(faces, i), face.is_left, face.kind, face.write_slot,
                             faces.point(i), [&] { return load_state<Dim>(own, faces.elements); });
    viscous.one_sided_fluxes.store(face.write_slot, faces.point(i), flux);
    if (faces.point(i) == 0) viscous.one_sided_fluxes.template store_tail<Dim>(face.write_slot, 0);
    store_state(own, faces.elements, flux);
  }
};

// Adds the viscous flux to the result of VolumeFlux.
template <class T>
struct AddViscousVolumeFlux {
  static constexpr int resident_blocks = 3;

  Diffusion<T> diffusion;
  GradientField<T> field;
  const T* metrics;
  T* flux;
  Index axis_stride;

  template <int Dim>
  SQUALL_INLINE void at(Index i) const {
    const Index offset = state_offset<Dim>(i, field.elements);
    const Metric<T, Dim> metric = stored_metric<Dim>(metrics, i, field.elements);
    const DiffusiveFlux<T, Dim> diffusive =
        diffusion.flux(field.template flow<Dim>(i), field.epsilon(i));
    SQUALL_UNROLL
    for (int axis = 0; axis < Dim; ++axis) {
      T* const first = flux + axis * axis_stride + offset;
      store_state(first, field.elements,
                  diffusive.added_to(load_state<Dim>(first, field.elements), metric.rows[axis]));
    }
  }
};

// Adds the penalty and the one-sided fluxes to the result of CommonFlux.
template <class T>
struct AddViscousCommonFlux {
  SlotSet<T> one_sided_fluxes;
  MatrixFaces<T> faces;
  const T* own_fluxes;
  const T* penalties;
  T* fluxes;

  template <int Dim>
  SQUALL_INLINE void at(Index i) const {
    const Index offset = state_offset<Dim>(i, faces.elements);
    const MatrixFace face = faces.face(i);
    const State<T, Dim> own = face.kind == FaceKind::interior
                                  ? load_state<Dim>(own_fluxes + offset, faces.elements)
                                  : State<T, Dim>{};
    const auto [left, right] = faces.sides(i, own, one_sided_fluxes);
    const State<T, Dim> flux = load_state<Dim>(penalties + offset, faces.elements) + (left + right);
    store_state(
        fluxes + offset, faces.elements,
        load_state<Dim>(fluxes + offset, faces.elements) + select(face.is_left, flux, -flux));
  }
};

}  // namespace squall
