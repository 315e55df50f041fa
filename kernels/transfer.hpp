// Kernels that see the solution element by element, whatever its layout.
#pragma once

#include "kernels/physics/state.hpp"

namespace squall {

// An element has at most this many solution points.
constexpr int max_element_points(int dimensions) {
  return dimensions == 3 ? 729 : 81;
}

// The array holds floats if `is_single` is set, and otherwise doubles.
SQUALL_INLINE double load_real(const void* array, Index at, bool is_single) {
  return is_single ? static_cast<const float*>(array)[at] : static_cast<const double*>(array)[at];
}

SQUALL_INLINE void store_real(void* array, Index at, bool is_single, double value) {
  if (is_single) {
    static_cast<float*>(array)[at] = static_cast<float>(value);
  } else {
    static_cast<double*>(array)[at] = value;
  }
}

// Views one register of one shape in either precision, so that its readers are compiled only once.
struct SolutionView {
  const void* values;
  bool is_single;
  int variables;
  int points;
  const Index* element_offsets;
  const Index* point_offsets;
  Index variable_stride;

  SQUALL_INLINE Index offset(Index element, int variable, int point) const {
    return element_offsets[element] + point_offsets[point] + variable * variable_stride;
  }

  // Returns the offset of the i-th value in file order, [element][variable][point].
  SQUALL_INLINE Index offset(Index i, const int* elements = nullptr) const {
    const Index row = i / (variables * points);
    const auto entry = static_cast<int>(i - row * variables * points);
    return offset(elements != nullptr ? elements[row] : row, entry / points, entry % points);
  }

  SQUALL_INLINE double get(Index at) const { return load_real(values, at, is_single); }

  // Calls work(state), where state(point) reads the element. The precision is tested first, so that
  // a loop's loads can overlap.
  template <int Dim, class Work>
  SQUALL_INLINE void read(Index element, const Work& work) const {
    read_at<Dim>(element_offsets[element], work);
  }

  template <int Dim, class Work>
  SQUALL_INLINE void read_at(Index at, const Work& work) const {
    const auto from = [&](const auto* first) {
      work([&](int point) {
        return load_state<Dim>(first + point_offsets[point], variable_stride).template as<double>();
      });
    };
    is_single ? from(static_cast<const float*>(values) + at)
              : from(static_cast<const double*>(values) + at);
  }
};

// Only a register that is not const gives out this view, through which a kernel can change it.
struct WritableView : SolutionView {
  SQUALL_INLINE void write(Index at, double value) const {
    store_real(const_cast<void*>(values), at, is_single, value);
  }
};

// ImportSolution, ExportSolution and FlagNonFinite take the index of a value in file order.
struct ImportSolution {
  WritableView solution;
  const void* rows;

  SQUALL_INLINE void operator()(Index i) const {
    solution.write(solution.offset(i), load_real(rows, i, solution.is_single));
  }
};

struct ExportSolution {
  SolutionView solution;
  const int* elements;  // Null selects all the elements.
  void* rows;

  SQUALL_INLINE void operator()(Index i) const {
    store_real(rows, i, solution.is_single, solution.get(solution.offset(i, elements)));
  }
};

struct FlagNonFinite {
  SolutionView solution;
  int* flag;

  SQUALL_INLINE void operator()(Index i) const {
    if (!isfinite(solution.get(solution.offset(i)))) *flag = 1;
  }
};

// Sets u += matrix u for one variable of one element. The kernel takes variable * count + element.
struct ApplyElementMatrix {
  WritableView solution;
  const int* elements;
  Index count;
  const double* matrix;

  template <int Dim>
  SQUALL_INLINE void at(Index i) const {
    const int element = elements[i % count];
    const auto variable = static_cast<int>(i / count);
    double old[max_element_points(Dim)];
    for (int from = 0; from < solution.points; ++from) {
      old[from] = solution.get(solution.offset(element, variable, from));
    }
    for (int to = 0; to < solution.points; ++to) {
      double change = 0;
      for (int from = 0; from < solution.points; ++from) {
        change = madd(matrix[to * solution.points + from], old[from], change);
      }
      solution.write(solution.offset(element, variable, to), old[to] + change);
    }
  }
};

}  // namespace squall
