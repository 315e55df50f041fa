// The arguments that a stage needs in order to end with the entropy filter.
//
// An element's *check points* are its solution points, then any flux points. Its *bound* is the
// minimum entropy of the stage's input, over its own check points and its neighbours'.
#pragma once

#include "kernels/physics/entropy.hpp"

namespace squall {

// Modes come in the order of their level, which is their highest degree in any coordinate, starting
// with the constant 1.
struct ModeCounts {
  static constexpr int alignment = 32;

  int faces;
  int order;

  constexpr int dimensions() const { return faces == 6 ? 3 : 2; }

  // Returns the maximum sum of a mode's degrees.
  constexpr int total_degree() const { return faces == 3 ? order : dimensions() * order; }

  constexpr int up_to(int level) const {
    if (dimensions() == 3) return (level + 1) * (level + 1) * (level + 1);
    const int excess = 2 * level > total_degree() ? 2 * level - total_degree() : 0;
    return (level + 1) * (level + 1) - excess * (excess + 1) / 2;
  }
  constexpr int all() const { return up_to(order); }
  constexpr int max_check_points() const {
    return all() + faces * (order + 1) * (dimensions() == 3 ? order + 1 : 1);
  }

  // Returns the length of a table's rows, which are padded by repeating their last value.
  constexpr int stride() const {
    return (max_check_points() + alignment - 1) / alignment * alignment;
  }
};

// A floor is a lower limit, which is either absolute or scales with the flow.
template <class T>
struct Floor {
  T offset;
  T factor;

  template <class V>
  SQUALL_INLINE V at(const V& scale) const {
    return madd(V(factor), scale, V(offset));
  }

  template <class To>
  Floor<To> as() const {
    return {static_cast<To>(offset), static_cast<To>(factor)};
  }
};

template <class T>
struct EntropyLimits {
  Floor<T> density;   // This floor scales with the element's mean density.
  Floor<T> pressure;  // This floor scales with the element's mean pressure.
  Floor<T> entropy;   // This floor scales with the element's bound.
  T min_bracket;
  int bisections;
  bool is_nonlinear;
};

enum class FilterPass : int {
  skip,
  defer,  // The pass only stores the bounds, for a later stage that has no update.
  apply,
};

// The tables number elements by their storage index.
template <class T>
struct FilterArguments {
  FilterPass pass;
  EntropyLimits<T> limits;
  int check_points;
  const T* to_modes;   // [solution point][mode]
  const T* at_points;  // [mode][check point]
  const T* means;      // [element][mode]: the mode's mean
  const int* across;   // [element][2 * dimensions]: the neighbour in the same patch, or ~slot
  T* minima;           // [element]: the minimum entropy of the last output
  unsigned* uses;      // [element]: how often it has been filtered

  // Returns the floors that every element is checked against. They need no mean, which is computed
  // only for the elements that fail.
  template <class V>
  SQUALL_INLINE FilteredValues<V> floor(const V& bound) const {
    return {V(limits.density.offset), V(limits.pressure.offset), limits.entropy.at(bound)};
  }

  // Returns the floors to which an element that has failed is raised.
  SQUALL_INLINE FilteredValues<T> floor(T bound, const FilteredValues<T>& mean) const {
    return {limits.density.at(mean.density), limits.pressure.at(mean.pressure),
            limits.entropy.at(bound)};
  }
};

}  // namespace squall
