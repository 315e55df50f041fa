// Kernels that turn values at points into the terms of norms and of averages in time.
#pragma once

#include "kernels/clock.hpp"
#include "kernels/transfer.hpp"

namespace squall {

struct Norm {
  enum class Kind : int { none, power, max };

  Kind kind;
  double power;

  // A high power would overflow, so its terms are the roots of the usual ones until their maximum
  // is known.
  SQUALL_INLINE bool is_high() const { return kind == Kind::power && power > 2; }

  SQUALL_INLINE double term(double value, double weight) const {
    if (kind == Kind::none) return weight * value;
    if (kind == Kind::max) return abs(value);
    if (is_high()) return signed_power(weight, 1 / power) * abs(value);
    return weight * (power == 2 ? value * value : pow(abs(value), power));
  }

  // Combines two terms, which must not be negative, into one.
  SQUALL_INLINE double join(double a, double b) const {
    if (kind != Kind::max && !is_high()) return a + b;
    const double larger = greater(a, b);
    if (kind == Kind::max || larger == 0) return larger;
    return larger * pow(1 + pow(min(a, b) / larger, power), 1 / power);
  }

  // The power keeps its base's sign, because some quadrature rules have negative weights.
  SQUALL_INLINE static double signed_power(double base, double exponent) {
    return (base < 0 ? -1 : 1) * pow(abs(base), exponent);
  }
};

// Turns values into a norm's terms, in place. The kernel takes an index into [column][point].
struct WeighTerms {
  Norm norm;
  const double* weights;
  Index points;
  RowPointer values;

  SQUALL_INLINE void operator()(Index i) const {
    double& value = values.get()[i];
    value = norm.term(value, weights[i % points]);
  }
};

// Replaces each term of a high norm by (term/maximum)^power. The kernel takes an index into
// [series][term].
struct RaiseTerms {
  double power;
  const double* maxima;  // [series]
  Index count;
  double* terms;

  SQUALL_INLINE void operator()(Index i) const {
    if (terms[i] != 0) terms[i] = Norm::signed_power(terms[i] / maxima[i / count], power);
  }
};

// Finds the norm's term for each variable of an element. The kernel takes an index into `elements`.
struct ElementNorms {
  SolutionView field;
  const int* elements;
  Norm norm;
  RowPointer terms;
  Index variable_stride;

  template <int Dim>
  SQUALL_INLINE void at(Index i) const {
    State<double, Dim> sums{};
    field.read<Dim>(elements[i], [&](const auto& state) {
      for (int point = 0; point < field.points; ++point) {
        const State<double, Dim> u = state(point);
        SQUALL_UNROLL
        for (int k = 0; k < variables_in(Dim); ++k)
          sums[k] = norm.join(sums[k], norm.term(u[k], 1));
      }
    });
    store_state(terms.get() + i, variable_stride, sums);
  }
};

// Adds one interval of the trapezoid rule, for values and for their squares. Values are measured
// from the first sample, or a small deviation would be lost beside a large mean.
struct AccumulateMoments {
  double* earlier;  // The later sample replaces this one.
  const double* later;
  Moment moment;  // Row 0 ends the first interval of a window.
  double* origins;
  double* sums;
  double* square_sums;

  SQUALL_INLINE void operator()(Index i) const {
    const bool is_first = moment.row() == 0;
    const double interval = moment.dt();
    if (is_first) origins[i] = earlier[i];
    const double a = earlier[i] - origins[i];
    const double b = later[i] - origins[i];
    sums[i] = madd(0.5 * interval, a + b, is_first ? 0 : sums[i]);
    square_sums[i] = madd(0.5 * interval, a * a + b * b, is_first ? 0 : square_sums[i]);
    earlier[i] = later[i];
  }
};

}  // namespace squall
