// The matrix path's kernels for the viscous terms, with the same layout as those in pointwise.hpp.
#pragma once

#include "kernels/matrix/pointwise.hpp"

namespace squall {

// Addresses a solution and its gradient at some points of each element.
template <class T>
struct GradientField {
  Index elements;
  const T* states;
  const T* x;
  const T* y;
  const T* artificial;  // [element], or null

  SQUALL_INLINE StateAndGradient<T> at(Index i) const {
    const Index first = field_offset(i, elements);
    return {load_state(states + first, elements),
            {load_state(x + first, elements), load_state(y + first, elements)}};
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

  SQUALL_INLINE void operator()(Index element) const {
    ModeSquares<T> squares;
    for (int mode = 0; mode < points; ++mode) {
      T value = 0;
      for (int point = 0; point < points; ++point)
        value = madd(to_modes[mode * points + point],
                     solution[point * variable_count * elements + element], value);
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

  SQUALL_INLINE void operator()(Index i) const {
    const Index at = field_offset(i, faces.elements);
    const Ldg<T>& ldg = stage.viscous.ldg;
    const FaceTraits<bool> face = traits_of(faces.face(i).kind);
    const auto [left, right] = faces.sides(i, load_state(traces + at, faces.elements), stage.inbox);
    store_state(solutions + at, faces.elements, ldg.common_solution(stage.gas, left, right, face));
    store_state(penalties + at, faces.elements, ldg.penalty(left, right, faces.normals[i], face));
  }
};

template <class T>
struct PhysicalGradient {
  Index elements;
  const T* metrics;
  const T* along_xi;
  const T* along_eta;
  T* x;
  T* y;

  SQUALL_INLINE void operator()(Index i) const {
    const Index at = field_offset(i, elements);
    const Metric<T> metric = stored_metric(metrics, i, elements);
    const Gradient<State<T>> gradient = metric.gradient(
        Vec2<State<T>>{load_state(along_xi + at, elements), load_state(along_eta + at, elements)});
    store_state(x + at, elements, gradient.x);
    store_state(y + at, elements, gradient.y);
  }
};

template <class T>
struct PublishOneSidedFluxes {
  StageArguments<T> stage;
  MatrixFaces<T> faces;
  GradientField<T> traces;
  T* common_solutions;  // Each point's own flux replaces its common solution.

  SQUALL_INLINE void operator()(Index i) const {
    const ViscousArguments<T>& viscous = stage.viscous;
    const MatrixFace face = faces.face(i);
    T* const own = common_solutions + field_offset(i, faces.elements);
    const State<T> flux = stage.one_sided_flux(
        traces.at(i), traces.epsilon(i), faces.normals[i], face.is_left, face.kind, face.write_slot,
        faces.point(i), [&] { return load_state(own, faces.elements); });
    viscous.one_sided_fluxes.store(face.write_slot, faces.point(i), flux);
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
  T* xi_flux;
  T* eta_flux;

  SQUALL_INLINE void operator()(Index i) const {
    const Index at = field_offset(i, field.elements);
    const Metric<T> metric = stored_metric(metrics, i, field.elements);
    const DiffusiveFlux<T> diffusive = diffusion.flux(field.at(i), field.epsilon(i));
    const auto add = [&](T* flux, const Vec2<T>& n) {
      store_state(flux, field.elements, diffusive.added_to(load_state(flux, field.elements), n));
    };
    add(xi_flux + at, metric.xi());
    add(eta_flux + at, metric.eta());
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

  SQUALL_INLINE void operator()(Index i) const {
    const Index at = field_offset(i, faces.elements);
    const MatrixFace face = faces.face(i);
    const State<T> own =
        face.kind == FaceKind::interior ? load_state(own_fluxes + at, faces.elements) : State<T>{};
    const auto [left, right] = faces.sides(i, own, one_sided_fluxes);
    const State<T> flux = load_state(penalties + at, faces.elements) + (left + right);
    store_state(fluxes + at, faces.elements,
                load_state(fluxes + at, faces.elements) + select(face.is_left, flux, -flux));
  }
};

}  // namespace squall
