// Kernels on the vectors of Newton's linear systems.
//
// A vector has a float for each of a rank's values, as [element][variable][point]. Single precision
// is enough, because each system is solved only roughly.
#pragma once

#include "kernels/physics/state.hpp"

namespace squall {

// A batch is a series of elements of one shape that lie together in a vector.
struct Batch {
  Index first_value;
  int first_element;
  int count;
  int points;

  SQUALL_INLINE int width() const { return plane_variables * points; }
  SQUALL_INLINE Index size() const { return Index{count} * width(); }
  SQUALL_INLINE Index first_of(Index element) const { return first_value + element * width(); }
};

// Vectors are read four values at a time, which is one load on a GPU and one SIMD pack on a CPU.
using Quartet = State<float>;

// GMRES restarts after this many iterations.
inline constexpr int max_krylov_vectors = 40;

// Finds each element's part of the products of `vector` with several others. The kernel takes
// other * batch.count + element.
struct DotProducts {
  Batch batch;
  const Quartet* vector;
  const Quartet* others;
  Index stride;
  double* terms;  // [other][element]
  Index elements;

  SQUALL_INLINE void operator()(Index i) const {
    const Index other = i / batch.count;
    const Index element = i - other * batch.count;
    const Index first = batch.first_of(element) / plane_variables;
    Quartet sums{};
    for (Index at = first; at < first + batch.points; ++at) {
      const Quartet a = vector[at];
      const Quartet b = others[other * stride + at];
      SQUALL_UNROLL
      for (int k = 0; k < plane_variables; ++k) sums[k] = madd(a[k], b[k], sums[k]);
    }
    terms[other * elements + batch.first_element + element] =
        (sums[0] + sums[1]) + (sums[2] + sums[3]);
  }
};

// Sets vector = keep vector + the sum of weights[j] others[j]. The kernel takes a quartet's index.
struct AddMultiples {
  Quartet* vector;
  float keep;
  const Quartet* others;
  Index stride;
  int count;
  float weights[max_krylov_vectors];

  // A vector that is not kept may hold anything, such as the NaNs of a step that failed.
  SQUALL_INLINE void operator()(Index i) const {
    Quartet sum = keep == 0 ? Quartet{} : keep * vector[i];
    for (int j = 0; j < count; ++j) sum = madd(weights[j], others[j * stride + i], sum);
    vector[i] = sum;
  }
};

// Adds each block's product with its own part of x to its part of y. The kernel takes an index into
// y. Unlike cuBLAS's, the order of its sums does not depend on the number of blocks.
struct AddBlockProducts {
  int size;
  const float* blocks;  // [block][column][row]
  const float* x;
  float* y;

  SQUALL_INLINE void operator()(Index i) const {
    const Index first = i / size * size;
    const float* const row = blocks + first * size + (i - first);
    float sum = 0;
    SQUALL_UNROLL_BY(16)
    for (int column = 0; column < size; ++column)
      sum = madd(row[column * size], x[first + column], sum);
    y[i] += sum;
  }
};

// Each element has one or more coarse modes, and each mode has an amplitude for every variable.
struct CoarseModes {
  const int* first_modes;     // [element], and then the count of all the modes
  const Index* first_points;  // [element]; this is where its modes begin in the next two arrays.
  const float* shapes;        // [mode][point]
  const float* weights;       // [mode][point]; these project a function onto the mode.
  State<float>* amplitudes;   // [mode]
};

// Restrict and Prolong go between a vector and the amplitudes. They take
// plane_variables * element + variable.
struct Restrict {
  Batch batch;
  CoarseModes modes;
  const float* vector;

  SQUALL_INLINE void operator()(Index i) const {
    const Index element = batch.first_element + i / plane_variables;
    const float* const values = vector + batch.first_value + i * batch.points;
    const float* weight = modes.weights + modes.first_points[element];
    for (int mode = modes.first_modes[element]; mode < modes.first_modes[element + 1]; ++mode) {
      float sum = 0;
      for (int point = 0; point < batch.points; ++point) sum = madd(*weight++, values[point], sum);
      modes.amplitudes[mode][static_cast<int>(i % plane_variables)] = sum;
    }
  }
};

struct Prolong {
  Batch batch;
  CoarseModes modes;
  float* vector;

  SQUALL_INLINE void operator()(Index i) const {
    const Index element = batch.first_element + i / plane_variables;
    float* const values = vector + batch.first_value + i * batch.points;
    const float* shape = modes.shapes + modes.first_points[element];
    for (int point = 0; point < batch.points; ++point) values[point] = 0;
    for (int mode = modes.first_modes[element]; mode < modes.first_modes[element + 1]; ++mode) {
      const float amplitude = modes.amplitudes[mode][static_cast<int>(i % plane_variables)];
      for (int point = 0; point < batch.points; ++point)
        values[point] = madd(amplitude, *shape++, values[point]);
    }
  }
};

}  // namespace squall
