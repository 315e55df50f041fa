// Kernels that turn values at points into the terms of norms and of averages in time.
#pragma once

#include "kernels/physics/viscous_rate.hpp"
#include "kernels/physics/wave_rate.hpp"
#include "kernels/transfer.hpp"

namespace squall {

struct Norm {
  enum class Kind : int { none, power, greatest };

  Kind kind;
  double power;

  SQUALL_INLINE double term(double value, double weight) const {
    if (kind == Kind::none) return weight * value;
    if (kind == Kind::greatest) return abs(value);
    return weight * (power == 2 ? value * value : pow(abs(value), power));
  }
};

// In place. Takes the index of a value in [column][point].
struct WeighTerms {
  Norm norm;
  const double* weights;
  Index points;
  double* values;

  SQUALL_INLINE void operator()(Index i) const {
    values[i] = norm.term(values[i], weights[i % points]);
  }
};

// The norm's term for each variable of each element. Takes a position in `elements`.
struct ElementNorms {
  SolutionView field;
  const int* elements;
  Norm norm;
  double* terms;
  Index variable_stride;

  SQUALL_INLINE void operator()(Index i) const {
    State<double> sums{};
    field.read(elements[i], [&](const auto& state) {
      for (int point = 0; point < field.points; ++point) {
        const State<double> u = state(point);
        SQUALL_UNROLL
        for (int k = 0; k < variable_count; ++k) {
          const double term = norm.term(u[k], 1);
          sums[k] = norm.kind == Norm::Kind::greatest ? greater(sums[k], term) : sums[k] + term;
        }
      }
    });
    store_state(terms + i, variable_stride, sums);
  }
};

// The greatest wave rate in each element, and the step that it allows. Takes a position in
// `elements`.
struct ElementRates {
  SolutionView solution;
  const int* elements;
  Index count;
  const double* gradients;  // of xi and eta, [point][component][position]
  Gas<double> gas;
  ViscousRate viscous;
  double* rates;

  double courant;
  const int* places;  // by element
  double* steps;      // [place]; may be null

  // Viscosity is settled outside the loop, where a branch would keep its loads from going together.
  SQUALL_INLINE void operator()(Index i) const {
    const double rate = viscous.is_on ? greatest_rate(i, viscous) : greatest_rate(i, {});
    rates[i] = rate;
    if (steps != nullptr) steps[places[elements[i]]] = courant / rate;
  }

  SQUALL_INLINE double greatest_rate(Index i, const ViscousRate& diffusion) const {
    double rate = 0;
    solution.read(elements[i], [&](const auto& state) {
      SQUALL_UNROLL_BY(4)
      for (int point = 0; point < solution.points; ++point) {
        const State<double> g = load_state(gradients + 4 * point * count + i, count);
        const State<double> u = state(point);
        rate = greater(rate, wave_rate(gas, u, {g[0], g[1]}, {g[2], g[3]}) +
                                 diffusion.at(u, {g[0], g[1]}, {g[2], g[3]}));
      }
    });
    return rate;
  }
};

// One interval of the trapezoid rule, for values and for their squares. They count from the first
// sample, or a small deviation would be lost beside a large mean.
struct AccumulateMoments {
  const double* earlier;
  const double* later;
  double interval;
  bool is_first;
  double* origins;
  double* sums;
  double* square_sums;

  SQUALL_INLINE void operator()(Index i) const {
    if (is_first) origins[i] = earlier[i];
    const double a = earlier[i] - origins[i];
    const double b = later[i] - origins[i];
    sums[i] = madd(0.5 * interval, a + b, is_first ? 0 : sums[i]);
    square_sums[i] = madd(0.5 * interval, a * a + b * b, is_first ? 0 : square_sums[i]);
  }
};

}  // namespace squall
