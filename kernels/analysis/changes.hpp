// Kernels that make and measure changes to the solution.
#pragma once

#include "kernels/physics/gas.hpp"
#include "kernels/transfer.hpp"

namespace squall {

// Returns the unweighted mean of an element's states, which is physical if they are.
SQUALL_INLINE State<double> point_mean(const SolutionView& solution, int element) {
  State<double> sum{};
  solution.read(element, [&](const auto& state) {
    for (int point = 0; point < solution.points; ++point) sum = sum + state(point);
  });
  return (1.0 / solution.points) * sum;
}

// Sums an element's squared changes, each relative to the size of its variable. The kernel takes an
// index into `elements`.
struct RelativeSquares {
  SolutionView solution;
  SolutionView change;
  const int* elements;
  const int* storage_indices;  // [element]
  const double* factors;       // [storage index]; these scale the change, unless null.
  double* squares;

  SQUALL_INLINE void operator()(Index i) const {
    const int element = elements[i];
    const State<double> sizes = variable_sizes(point_mean(solution, element));
    State<double> sums{};
    change.read(element, [&](const auto& state) {
      for (int point = 0; point < change.points; ++point) {
        const State<double> d = state(point);
        SQUALL_UNROLL
        for (int k = 0; k < variable_count; ++k) sums[k] = madd(d[k], d[k], sums[k]);
      }
    });
    double sum = 0;
    SQUALL_UNROLL
    for (int k = 0; k < variable_count; ++k) sum += sums[k] / (sizes[k] * sizes[k]);
    const double factor = factors != nullptr ? factors[storage_indices[element]] : 1;
    squares[i] = factor * factor * sum;
  }
};

// Finds log(rho E) of an element's mean state. The kernel takes the element's number.
struct LogSizes {
  SolutionView solution;
  double* logarithms;

  SQUALL_INLINE void operator()(Index element) const {
    const State<double> mean = point_mean(solution, static_cast<int>(element));
    logarithms[element] = log(abs(mean.density() * mean.energy()));
  }
};

// Integrates the density over an element. The kernel takes the element's number.
struct ElementMasses {
  SolutionView solution;
  const double* areas;  // [element][point]
  double* masses;

  SQUALL_INLINE void operator()(Index element) const {
    double mass = 0;
    for (int point = 0; point < solution.points; ++point) {
      mass = madd(areas[element * solution.points + point],
                  solution.get(solution.offset(element, 0, point)), mass);
    }
    masses[element] = mass;
  }
};

// Sets result = a + weight b. Every register has the same layout, so it takes an offset.
struct AddFields {
  WritableView result;
  SolutionView a;
  double weight;
  SolutionView b;

  SQUALL_INLINE void operator()(Index at) const {
    result.write(at, madd(weight, b.get(at), a.get(at)));
  }
};

// Replaces a change d in `above` by mean + factor d, and fills `below` with mean - factor d. The
// kernel takes an index into `elements`.
struct StraddleMeans {
  SolutionView solution;
  const int* elements;
  double factor;
  WritableView above;
  WritableView below;

  SQUALL_INLINE void operator()(Index i) const {
    const State<double> mean = point_mean(solution, elements[i]);
    for (int point = 0; point < solution.points; ++point) {
      SQUALL_UNROLL
      for (int k = 0; k < variable_count; ++k) {
        const Index at = solution.offset(elements[i], k, point);
        const double change = factor * above.get(at);
        above.write(at, mean[k] + change);
        below.write(at, mean[k] - change);
      }
    }
  }
};

}  // namespace squall
