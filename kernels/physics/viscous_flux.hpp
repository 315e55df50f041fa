// The viscous flux of the Navier-Stokes equations.
#pragma once

#include "kernels/physics/gas.hpp"

namespace squall {

template <class T, int Dim = 2>
struct StateAndGradient {
  State<T, Dim> state;
  Gradient<State<T, Dim>, Dim> gradient;

  SQUALL_INLINE Vec<T, Dim> gradient_of(int variable) const {
    return make_vec<Dim>([&](int axis) SQUALL_INLINE_LAMBDA { return gradient[axis][variable]; });
  }
};

// Holds the quantities per unit mass, and their gradients multiplied by the density.
template <class T, int Dim = 2>
struct SpecificGradients {
  T volume;  // 1/rho
  Vec<T, Dim> velocity;
  T energy;                    // e = E/rho - |v|^2/2
  Tensor<T, Dim> of_velocity;  // [component][axis]
  Vec<T, Dim> of_energy;
};

// By the chain rule, rho grad(q) = grad(rho q) - q grad(rho).
template <class T, int Dim = 2>
SQUALL_INLINE SpecificGradients<T, Dim> specific_gradients(const StateAndGradient<T, Dim>& flow) {
  const T volume = reciprocal(flow.state.density());
  const Vec<T, Dim> velocity = volume * flow.state.momentum();
  const T total = volume * flow.state.energy();
  const Vec<T, Dim> of_density = flow.gradient_of(0);
  const Tensor<T, Dim> of_velocity = make_vec<Dim>([&](int i) SQUALL_INLINE_LAMBDA {
    return madd(-velocity[i], of_density, flow.gradient_of(1 + i));
  });
  const Vec<T, Dim> of_total =
      madd(-total, of_density, flow.gradient_of(State<T, Dim>::energy_index));
  return {volume, velocity, madd(T(-0.5), dot(velocity, velocity), total), of_velocity,
          dot_add(-velocity, of_velocity, of_total)};
}

// Returns the gradient of (rho, v, p).
template <class T, int Dim>
SQUALL_INLINE Gradient<State<T, Dim>, Dim> primitive_gradient(
    const Gas<T>& gas, const StateAndGradient<T, Dim>& flow) {
  const SpecificGradients<T, Dim> s = specific_gradients(flow);
  const Vec<T, Dim> of_p = (gas.gamma - T(1)) * madd(s.energy, flow.gradient_of(0), s.of_energy);
  return make_vec<Dim>([&](int axis) SQUALL_INLINE_LAMBDA {
    return make_state(flow.gradient[axis].density(), s.volume * column(s.of_velocity, axis),
                      of_p[axis]);
  });
}

// F_v = -(0, T, T v + (mu gamma/Pr) grad e), where T is the stress.
template <class T, int Dim = 2>
struct ViscousFlux {
  Tensor<T, Dim> momentum;
  Vec<T, Dim> energy;

  SQUALL_INLINE State<T, Dim> along(const Vec<T, Dim>& n) const {
    const auto row = [&](int i) SQUALL_INLINE_LAMBDA { return dot(momentum[i], n); };
    return make_state(T(0), make_vec<Dim>(row), dot(energy, n));
  }

  SQUALL_INLINE State<T, Dim> added_to(const State<T, Dim>& flux, const Vec<T, Dim>& n) const {
    const auto row = [&](int i)
                         SQUALL_INLINE_LAMBDA { return dot_add(momentum[i], n, flux[1 + i]); };
    return make_state(flux.density(), make_vec<Dim>(row), dot_add(energy, n, flux.energy()));
  }
};

template <class T>
struct Viscosity {
  T mu;
  T conduction;  // gamma/Pr
  bool follows_sutherland;
  T reference_energy;  // Each energy is c_v times one of the two temperatures in Sutherland's law.
  T sutherland_energy;

  SQUALL_INLINE T at(const T& energy) const {
    if (!follows_sutherland) return mu;
    const T ratio = energy * reciprocal(reference_energy);
    return mu * (reference_energy + sutherland_energy) * ratio * positive_sqrt(ratio) *
           reciprocal(energy + sutherland_energy);
  }

  // The stress is T = mu (grad v + (grad v)^T - 2/3 div v).
  template <int Dim = 2>
  SQUALL_INLINE ViscousFlux<T, Dim> flux(const StateAndGradient<T, Dim>& flow) const {
    const SpecificGradients<T, Dim> s = specific_gradients(flow);
    const Tensor<T, Dim>& g = s.of_velocity;
    const T nu = -at(s.energy) * s.volume;
    const T dilatation =
        T(-2.0 / 3) * sum_over_axes<Dim>([&](int i) SQUALL_INLINE_LAMBDA { return g[i][i]; });
    const Tensor<T, Dim> momentum = make_vec<Dim>([&](int i) SQUALL_INLINE_LAMBDA {
      return make_vec<Dim>([&](int j) SQUALL_INLINE_LAMBDA {
        return nu * (i == j ? madd(T(2), g[i][i], dilatation) : g[i][j] + g[j][i]);
      });
    });
    return {momentum, dot_add(s.velocity, momentum, (nu * conduction) * s.of_energy)};
  }

  template <class To>
  SQUALL_INLINE Viscosity<To> as() const {
    return {To(mu), To(conduction), follows_sutherland, To(reference_energy),
            To(sutherland_energy)};
  }
};

}  // namespace squall
