// Synthetic eddies, which make a stream turbulent (Giangaspero, Witherden and Vincent, AIAA J. 60
// (2022), 1078-1091).
//
// Eddies drift through a slab, |X| < l, in coordinates of its own. Each of several *lanes* sends
// one through in every period. Their places and signs come from one series of random numbers, to
// any point of which a kernel can jump, so nothing has to be kept from step to step.
#pragma once

#include "kernels/clock.hpp"
#include "kernels/physics/gas.hpp"

namespace squall {

// Returns a word of O'Neill's generator PCG RXS-M-XS, with the seed 42. Its congruential state
// takes many steps at once by repeated squaring.
SQUALL_INLINE unsigned random_word(Index draw) {
  unsigned state = 42;
  unsigned factor = 747796405;
  unsigned increment = 2891336453;
  for (; draw > 0; draw /= 2) {
    if (draw % 2 == 1) state = factor * state + increment;
    increment *= factor + 1;
    factor *= factor;
  }
  const unsigned mixed = 277803737 * (state ^ state >> (4 + (state >> 28)));
  return mixed ^ mixed >> 22;
}

SQUALL_INLINE double random_fraction(unsigned word) {
  return (word >> 8) * 0x1p-24;
}

// A polynomial that stands in for a bell curve on an interval.
struct Bell {
  static constexpr int degree = 8;

  double middle;
  double half_width;
  double coefficients[degree + 1];  // The variable goes from -1 to 1, and the constant is last.

  SQUALL_INLINE double at(double x) const {
    const double scaled = (x - middle) / half_width;
    double sum = 0;
    SQUALL_UNROLL
    for (const double coefficient : coefficients) sum = madd(sum, scaled, coefficient);
    return sum;
  }
};

struct EddyModel {
  int lanes;
  double length;  // This is l, the half-width of an eddy.
  double speed;
  double height;  // The centres of the eddies lie within these two sides.
  double width;
  double start;
  double end;  // No eddy is born after this time.
  double amplitude;
  double compressibility;  // rho (gamma - 1) M^2/u
  Bell profile;            // This is a function of the squared distance from an eddy.
  Bell window;             // This is a function of X.

  // An eddy acts from half a period before its birth, so two of a lane can be at work.
  SQUALL_INLINE int active_eddies() const { return 2 * lanes; }
};

struct Eddy {
  Vec3<double> centre;
  Vec3<double> signs;  // These are 0 if the eddy does not exist.
};

// Finds the eddies of an instant. The kernel takes an index into them.
struct PlaceEddies {
  EddyModel model;
  Instant instant;
  Eddy* eddies;

  SQUALL_INLINE void operator()(Index i) const {
    const Index lane = i % model.lanes;
    const double period = 2 * model.length / model.speed;
    const double first_birth = model.start + random_fraction(random_word(lane)) * period;
    const double time = instant.time();
    const Index round = static_cast<Index>(ceil((time - first_birth) / period)) - i / model.lanes;
    const double birth = first_birth + static_cast<double>(round) * period;
    const Index draw = model.lanes + 2 * (round * model.lanes + lane);
    const unsigned second = random_word(draw + 1);
    const double weight = round >= 0 && birth <= model.end ? 1 : 0;
    eddies[i] = {
        {model.speed * (time - birth) - model.length,
         model.height * (random_fraction(random_word(draw)) - 0.5),
         model.width * (random_fraction(second) - 0.5)},
        make_vec<3>([&](int axis) { return (second >> (5 + axis) & 1) != 0 ? -weight : weight; })};
  }
};

// A stirred point is a solution point that eddies can reach.
struct StirredPoint {
  Vec3<double> position;  // This is in the slab's coordinates.
  Index offset;           // Its values start here in a register.
};

// Finds the eddies' source term. The kernel takes an index into the points.
template <class T>
struct StirPoints {
  EddyModel model;
  const Eddy* eddies;
  const StirredPoint* points;
  const T* solution;
  T* source;
  Index variable_stride;
  bool adds;  // Otherwise the term replaces what is there.

  SQUALL_INLINE void operator()(Index i) const {
    const auto [position, offset] = points[i];
    Vec3<double> velocity{};
    for (int k = 0; k < model.active_eddies(); ++k) {
      const Vec3<double> apart = position - eddies[k].centre;
      if (max(abs(apart.x), max(abs(apart.y), abs(apart.z))) < model.length)
        velocity = madd(model.profile.at(dot(apart, apart)), eddies[k].signs, velocity);
    }
    const double density = solution[offset];
    const double rate = model.amplitude * model.speed / model.length * model.window.at(position.x);
    const State<double, 3> term =
        rate * make_state(model.compressibility * velocity.x, density * velocity,
                          model.amplitude * dynamic_pressure(density, velocity));
    const State<T, 3> before =
        adds ? load_state<3>(source + offset, variable_stride) : State<T, 3>{};
    store_state(source + offset, variable_stride, before + term.as<T>());
  }
};

}  // namespace squall
