// Kernels that see the solution element by element, whatever its layout.
#pragma once

#include "kernels/physics/state.hpp"

namespace squall {

inline constexpr int max_element_points = 81;

// One register of one shape, in either precision, so that what reads it is built only once.
struct SolutionView {
  void* values;
  bool is_single;
  int points;
  const Index* element_offsets;
  const Index* point_offsets;
  Index variable_stride;

  SQUALL_INLINE Index offset(Index element, int variable, int point) const {
    return element_offsets[element] + point_offsets[point] + variable * variable_stride;
  }

  // Of the i-th value in file order, [element][variable][point].
  SQUALL_INLINE Index offset(Index i, const int* elements = nullptr) const {
    const Index row = i / (variable_count * points);
    const auto entry = static_cast<int>(i - row * variable_count * points);
    return offset(elements != nullptr ? elements[row] : row, entry / points, entry % points);
  }

  SQUALL_INLINE double get(const void* array, Index at) const {
    return is_single ? static_cast<const float*>(array)[at] : static_cast<const double*>(array)[at];
  }

  SQUALL_INLINE void set(void* array, Index at, double value) const {
    if (is_single) {
      static_cast<float*>(array)[at] = static_cast<float>(value);
    } else {
      static_cast<double*>(array)[at] = value;
    }
  }

  // Calls work(state), where state(point) reads an element. The precision is settled first, so that
  // a loop's loads can go out together.
  template <class Work>
  SQUALL_INLINE void read(Index element, const Work& work) const {
    const auto from = [&](const auto* first) {
      work([&](int point) {
        const auto u = load_state(first + point_offsets[point], variable_stride);
        return State<double>{{u[0], u[1], u[2], u[3]}};
      });
    };
    const Index at = element_offsets[element];
    is_single ? from(static_cast<const float*>(values) + at)
              : from(static_cast<const double*>(values) + at);
  }
};

// These three take the index of a value in file order.
struct ImportSolution {
  SolutionView solution;
  const void* rows;

  SQUALL_INLINE void operator()(Index i) const {
    solution.set(solution.values, solution.offset(i), solution.get(rows, i));
  }
};

struct ExportSolution {
  SolutionView solution;
  const int* elements;  // null for all of them
  void* rows;

  SQUALL_INLINE void operator()(Index i) const {
    solution.set(rows, i, solution.get(solution.values, solution.offset(i, elements)));
  }
};

struct FlagNonFinite {
  SolutionView solution;
  int* flag;

  SQUALL_INLINE void operator()(Index i) const {
    if (!isfinite(solution.get(solution.values, solution.offset(i)))) *flag = 1;
  }
};

// Adds a matrix times each variable of each element to it. Takes variable * count + element.
struct ApplyElementMatrix {
  SolutionView solution;
  const int* elements;
  Index count;
  const double* matrix;

  SQUALL_INLINE void operator()(Index i) const {
    const int element = elements[i % count];
    const auto variable = static_cast<int>(i / count);
    double old[max_element_points];
    for (int from = 0; from < solution.points; ++from) {
      old[from] = solution.get(solution.values, solution.offset(element, variable, from));
    }
    for (int to = 0; to < solution.points; ++to) {
      double change = 0;
      for (int from = 0; from < solution.points; ++from) {
        change = madd(matrix[to * solution.points + from], old[from], change);
      }
      solution.set(solution.values, solution.offset(element, variable, to), old[to] + change);
    }
  }
};

}  // namespace squall
