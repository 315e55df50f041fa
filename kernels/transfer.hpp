// Kernels that see the solution in file order, [element][variable][point], whatever its layout.
#pragma once

#include "kernels/physics/number.hpp"

namespace squall {

template <class T>
struct SolutionView {
  T* values;
  const Index* element_offsets;
  const Index* entry_offsets;  // [variable][point]
  int entries;

  SQUALL_INLINE T& operator[](Index i) const {
    return values[element_offsets[i / entries] + entry_offsets[i % entries]];
  }
};

template <class T>
struct ImportSolution {
  SolutionView<T> solution;
  const T* rows;

  SQUALL_INLINE void operator()(Index i) const { solution[i] = rows[i]; }
};

template <class T>
struct ExportSolution {
  SolutionView<T> solution;
  T* rows;

  SQUALL_INLINE void operator()(Index i) const { rows[i] = solution[i]; }
};

template <class T>
struct FlagNonFinite {
  SolutionView<T> solution;
  int* flag;

  SQUALL_INLINE void operator()(Index i) const {
    if (!isfinite(solution[i])) *flag = 1;
  }
};

}  // namespace squall
