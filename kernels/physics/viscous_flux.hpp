// The viscous flux of the Navier-Stokes equations.
#pragma once

#include "kernels/physics/gas.hpp"

namespace squall {

// Of a state, or of one variable.
template <class Value>
struct Gradient {
  Value x, y;
};

// From the derivatives along xi and eta, given the rows of S and 1/J.
template <class T, class Value>
SQUALL_INLINE Gradient<Value> physical_gradient(const Vec2<T>& xi, const Vec2<T>& eta,
                                                const T& inverse_jacobian, const Value& along_xi,
                                                const Value& along_eta) {
  const Vec2<T> a = inverse_jacobian * xi;
  const Vec2<T> b = inverse_jacobian * eta;
  return {madd(a.x, along_xi, b.x * along_eta), madd(a.y, along_xi, b.y * along_eta)};
}

// A state, and the gradient of its conserved variables.
template <class T>
struct StateAndGradient {
  State<T> state;
  Gradient<State<T>> gradient;

  SQUALL_INLINE Vec2<T> gradient_of(int variable) const {
    return {gradient.x[variable], gradient.y[variable]};
  }
};

// By the chain rule. Each gradient is multiplied by the density.
template <class T>
struct SpecificGradients {
  T volume;  // 1/rho
  Vec2<T> velocity;
  T energy;  // internal
  Vec2<T> of_u, of_v, of_energy;
};

template <class T>
SQUALL_INLINE SpecificGradients<T> specific_gradients(const StateAndGradient<T>& flow) {
  const T volume = reciprocal(flow.state.density());
  const Vec2<T> velocity = volume * flow.state.momentum();
  const T total = volume * flow.state.energy();
  const Vec2<T> of_u = madd(-velocity.x, flow.gradient_of(0), flow.gradient_of(1));
  const Vec2<T> of_v = madd(-velocity.y, flow.gradient_of(0), flow.gradient_of(2));
  const Vec2<T> of_total = madd(-total, flow.gradient_of(0), flow.gradient_of(3));
  return {volume, velocity, madd(T(-0.5), dot(velocity, velocity), total),
          of_u,   of_v,     madd(-velocity.x, of_u, madd(-velocity.y, of_v, of_total))};
}

// Of rho, u, v and p.
template <class T>
SQUALL_INLINE Gradient<State<T>> primitive_gradient(const Gas<T>& gas,
                                                    const StateAndGradient<T>& flow) {
  const SpecificGradients<T> s = specific_gradients(flow);
  const Vec2<T> of_p = (gas.gamma - T(1)) * madd(s.energy, flow.gradient_of(0), s.of_energy);
  return {{{flow.gradient.x[0], s.volume * s.of_u.x, s.volume * s.of_v.x, of_p.x}},
          {{flow.gradient.y[0], s.volume * s.of_u.y, s.volume * s.of_v.y, of_p.y}}};
}

// F_v = -(0, T, T v + (mu gamma/Pr) grad e), T being the stress.
template <class T>
struct ViscousFlux {
  Vec2<T> x_momentum, y_momentum, energy;

  SQUALL_INLINE State<T> along(const Vec2<T>& n) const {
    return {{T(0), dot(x_momentum, n), dot(y_momentum, n), dot(energy, n)}};
  }

  SQUALL_INLINE State<T> added_to(const State<T>& flux, const Vec2<T>& n) const {
    const auto add = [&](const Vec2<T>& part, const T& to) {
      return madd(part.x, n.x, madd(part.y, n.y, to));
    };
    return {{flux[0], add(x_momentum, flux[1]), add(y_momentum, flux[2]), add(energy, flux[3])}};
  }
};

template <class T>
struct Viscosity {
  T mu;
  T conduction;  // gamma/Pr
  bool follows_sutherland;
  T reference_energy;  // c_v times the law's two temperatures
  T sutherland_energy;

  SQUALL_INLINE T at(const T& energy) const {
    if (!follows_sutherland) return mu;
    const T ratio = energy * reciprocal(reference_energy);
    return mu * (reference_energy + sutherland_energy) * ratio * positive_sqrt(ratio) *
           reciprocal(energy + sutherland_energy);
  }

  SQUALL_INLINE ViscousFlux<T> flux(const StateAndGradient<T>& flow) const {
    const SpecificGradients<T> s = specific_gradients(flow);
    const T nu = -at(s.energy) * s.volume;
    const T dilatation = T(-2.0 / 3) * (s.of_u.x + s.of_v.y);
    const T shear = nu * (s.of_u.y + s.of_v.x);
    const Vec2<T> x{nu * madd(T(2), s.of_u.x, dilatation), shear};
    const Vec2<T> y{shear, nu * madd(T(2), s.of_v.y, dilatation)};
    return {x, y, madd(s.velocity.x, x, madd(s.velocity.y, y, (nu * conduction) * s.of_energy))};
  }

  template <class To>
  SQUALL_INLINE Viscosity<To> as() const {
    return {To(mu), To(conduction), follows_sutherland, To(reference_energy),
            To(sutherland_energy)};
  }
};

}  // namespace squall
