// Godunov's flux from the exact solution of the Riemann problem (Toro, Riemann Solvers and
// Numerical Methods, 3rd ed., chapter 4). As in PyFR, the star pressure takes three Newton steps.
#pragma once

#include "kernels/physics/riemann/problem.hpp"

namespace squall {

// An outer wave runs into one side's state. Speeds are positive from that side towards the other.
template <class T>
struct OuterWave {
  T gamma;
  T density;
  T speed;
  T pressure;
  T sound_speed;

  SQUALL_INLINE T z() const { return (gamma - T(1)) / (T(2) * gamma); }
  SQUALL_INLINE T mu() const { return (gamma - T(1)) / (gamma + T(1)); }

  // Returns the inverse of the mass flux through a shock.
  SQUALL_INLINE T shock_factor(const T& p) const {
    return sqrt_ratio(T(2), (gamma + T(1)) * density * madd(mu(), pressure, p));
  }

  // Returns the speed that is lost across the wave if the star pressure is p, and its derivative.
  SQUALL_INLINE Vec2<T> loss(const T& p) const {
    const T ratio = p / pressure;
    const T power = positive_pow(ratio, z());
    const Vec2<T> fan{T(2) * sound_speed / (gamma - T(1)) * (power - T(1)),
                      power / (ratio * density * sound_speed)};
    const Vec2<T> shock{p - pressure, T(1) - T(0.5) * (p - pressure) / madd(mu(), pressure, p)};
    return select(pressure >= p, fan, shock_factor(p) * shock);
  }

  // Returns the pressure at which a fan has brought the gas to the speed v.
  SQUALL_INLINE T fan_pressure(const T& v) const {
    const T cooling = T(1) - T(0.5) * (gamma - T(1)) * (v - speed) / sound_speed;
    return select(cooling > T(0), pressure * positive_pow(cooling, T(1) / z()), T(0));
  }

  struct Sample {
    T density, speed, pressure;
  };

  // Returns the state at the face, which lies on this side of the contact.
  SQUALL_INLINE Sample sample(const T& star_speed, const T& star_pressure) const {
    const T ratio = star_pressure / pressure;
    const auto is_shock = ratio > T(1);
    const T head_mach =
        select(is_shock, positive_sqrt(madd((gamma + T(1)) / (T(2) * gamma), ratio, z())), T(1));
    const T sonic = madd(mu(), speed / sound_speed, T(2) / (gamma + T(1)));  // c/c_K in a fan
    const auto in_fan = !is_shock && star_speed >= sound_speed * positive_pow(ratio, z());

    const T behind = select(in_fan, positive_pow(sonic, T(1) / z()), ratio);
    const T compression = select(is_shock, (ratio + mu()) / madd(mu(), ratio, T(1)),
                                 positive_pow(behind, T(1) / gamma));
    const auto is_upstream = speed >= sound_speed * head_mach;
    return {select(is_upstream, density, density * compression),
            select(is_upstream, speed, select(in_fan, sound_speed * sonic, star_speed)),
            select(is_upstream, pressure, pressure * behind)};
  }
};

// The guess comes from the linearised problem, two fans or two shocks (Toro, section 9.5).
template <class T>
SQUALL_INLINE T guess_star_pressure(const OuterWave<T>& l, const OuterWave<T>& r) {
  const T closing = l.speed + r.speed;
  const T linear =
      max(T(0), madd(T(0.125) * closing * (l.density + r.density), l.sound_speed + r.sound_speed,
                     T(0.5) * (l.pressure + r.pressure)));

  const T weight_left = positive_pow(l.pressure / r.pressure, l.z());
  const T v = (weight_left * l.speed / l.sound_speed - r.speed / r.sound_speed +
               T(2) * (weight_left - T(1)) / (l.gamma - T(1))) /
              (weight_left / l.sound_speed + T(1) / r.sound_speed);
  const T fans = T(0.5) * (l.fan_pressure(v) + r.fan_pressure(-v));

  const T g_left = l.shock_factor(linear);
  const T g_right = r.shock_factor(linear);
  const T shocks = (g_left * l.pressure + g_right * r.pressure + closing) / (g_left + g_right);

  const T low = min(l.pressure, r.pressure);
  const T high = max(l.pressure, r.pressure);
  return select(low > linear, fans, select(T(2) * low >= high && high >= linear, linear, shocks));
}

// An iterate that is not positive is replaced by `min_pressure` or, if that is 0, by a millionth
// of the lower of the two pressures.
template <class T, int Dim>
SQUALL_INLINE State<T, Dim> flux_exact(const Gas<T>& gas, const State<T, Dim>& left,
                                       const State<T, Dim>& right, const Vec<T, Dim>& normal,
                                       double min_pressure) {
  const auto [area, n, l, r, v_left, v_right] = RiemannProblem<T, Dim>(gas, left, right, normal);
  const OuterWave<T> waves[] = {{gas.gamma, l.density, v_left, l.pressure, gas.sound_speed(l)},
                                {gas.gamma, r.density, -v_right, r.pressure, gas.sound_speed(r)}};

  const T floor = min_pressure > 0 ? T(min_pressure) : T(1e-6) * min(l.pressure, r.pressure);
  T pressure = guess_star_pressure(waves[0], waves[1]);
  pressure = select(T(0) >= pressure, floor, pressure);
  T speed(0);
  for (int step = 0; step < 3; ++step) {
    const Vec2<T> loss_left = waves[0].loss(pressure);
    const Vec2<T> loss_right = waves[1].loss(pressure);
    speed = T(0.5) * (v_left + v_right + loss_right.x - loss_left.x);
    pressure =
        pressure - (loss_left.x + loss_right.x + v_right - v_left) / (loss_left.y + loss_right.y);
    pressure = select(T(0) >= pressure, floor, pressure);
  }

  const auto on_left = speed >= T(0);
  const Primitive<T, Dim> side = select(on_left, l, r);
  const Vec<T, Dim> inwards = select(on_left, T(1), T(-1)) * n;
  const OuterWave<T> wave{gas.gamma, side.density, dot(side.velocity, inwards), side.pressure,
                          gas.sound_speed(side)};
  const auto at_face = wave.sample(abs(speed), pressure);
  const Primitive<T, Dim> w{
      at_face.density, madd(at_face.speed - wave.speed, inwards, side.velocity), at_face.pressure};
  return euler_flux(gas.conserved(w), w, normal);
}

}  // namespace squall
