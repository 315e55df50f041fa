// Fields of values at points, and the arguments of a kernel that evaluates expressions on one.
#pragma once

#include "kernels/clock.hpp"
#include "kernels/physics/state.hpp"

namespace squall {

// Every field is stored in blocks of points, [block][component][point of the block]. Returns the
// offset of the first component of point i; the others follow, `block_length` apart.
SQUALL_INLINE Index field_offset(Index i, Index block_length, int components) {
  return i + (i / block_length) * (components - 1) * block_length;
}

// An expression's inputs are x, y, z, t, then a state's variables. If the field is a single
// block, any number of further inputs may follow.
struct FieldArguments {
  static constexpr int time_input = 3;

  const Vec3<double>* positions;
  Instant instant;
  const void* states;
  int variables;
  Index state_block_length;
  void* values;
  Index value_block_length;
  Row row = {};
  const double* constants = nullptr;  // These replace those that the kernel was built with.

  SQUALL_INLINE double constant(int number, double built_in) const {
    return constants != nullptr ? constants[number] : built_in;
  }

  template <class T>
  SQUALL_INLINE double input(int number, Index i) const {
    if (number < time_input) return positions[i][number];
    if (number == time_input) return instant.time();
    const Index variable = number - time_input - 1;
    return static_cast<const T*>(
        states)[field_offset(i, state_block_length, variables) + variable * state_block_length];
  }

  template <class T>
  SQUALL_INLINE void set(int number, int outputs, Index i, double value) const {
    const Index at = field_offset(i, value_block_length, outputs) + number * value_block_length;
    static_cast<T*>(values)[row.offset() + at] = static_cast<T>(value);
  }
};

}  // namespace squall
