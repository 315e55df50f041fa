// Kernels that make and measure changes to the solution.
#pragma once

#include "kernels/physics/gas.hpp"
#include "kernels/transfer.hpp"

namespace squall {

// Returns the unweighted mean of an element's states, which is physical if they are.
template <int Dim>
SQUALL_INLINE State<double, Dim> point_mean(const SolutionView& solution, int element) {
  State<double, Dim> sum{};
  solution.read<Dim>(element, [&](const auto& state) {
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

  template <int Dim>
  SQUALL_INLINE void at(Index i) const {
    const int element = elements[i];
    const State<double, Dim> sizes = variable_sizes(point_mean<Dim>(solution, element));
    State<double, Dim> sums{};
    change.read<Dim>(element, [&](const auto& state) {
      for (int point = 0; point < change.points; ++point) {
        const State<double, Dim> d = state(point);
        SQUALL_UNROLL
        for (int k = 0; k < variables_in(Dim); ++k) sums[k] = madd(d[k], d[k], sums[k]);
      }
    });
    double sum = 0;
    SQUALL_UNROLL
    for (int k = 0; k < variables_in(Dim); ++k) sum += sums[k] / (sizes[k] * sizes[k]);
    const double factor = factors != nullptr ? factors[storage_indices[element]] : 1;
    squares[i] = factor * factor * sum;
  }
};

// Finds log(rho E) of an element's mean state. The kernel takes the element's number.
struct LogSizes {
  SolutionView solution;
  double* logarithms;

  template <int Dim>
  SQUALL_INLINE void at(Index element) const {
    const State<double, Dim> mean = point_mean<Dim>(solution, static_cast<int>(element));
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

  template <int Dim>
  SQUALL_INLINE void at(Index i) const {
    const State<double, Dim> mean = point_mean<Dim>(solution, elements[i]);
    for (int point = 0; point < solution.points; ++point) {
      SQUALL_UNROLL
      for (int k = 0; k < variables_in(Dim); ++k) {
        const Index offset = solution.offset(elements[i], k, point);
        const double change = factor * above.get(offset);
        above.write(offset, mean[k] + change);
        below.write(offset, mean[k] - change);
      }
    }
  }
};

}  // namespace squall
