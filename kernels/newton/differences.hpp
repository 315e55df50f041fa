// Kernels that find the Jacobian's action from differences of the spatial operator R.
//
// An implicit step in pseudo-time solves A x = b, with
//   A = 1/cfl - dt S^-1 (dR/dU) S,   b = dt S^-1 R(U),
// and then adds S x to U. Here dt is each element's explicit step, and S holds the sizes of its
// variables. So x is a relative change, and the entries of A are of order 1.
#pragma once

#include "kernels/newton/vectors.hpp"
#include "kernels/physics/gas.hpp"

namespace squall {

// The first five arrays are ordered as vectors are. `field` and `field_rhs` are the registers of
// one shape that the spatial operator reads and writes.
struct Linearisation {
  const int* offsets;  // These are the values' places in a register.
  double* values;      // U
  double* rhs;         // R(U)
  float* sizes;        // S
  float* weights;      // dt S^-1
  double* field;
  const double* field_rhs;
  double shift;  // 1/cfl

  SQUALL_INLINE void displace(Index i, double x) const {
    field[offsets[i]] = madd(x, double{sizes[i]}, values[i]);
  }

  // Returns a value of A x, given that the field has been displaced by x/inverse_step.
  SQUALL_INLINE double product(Index i, double x, double inverse_step) const {
    return madd(shift, x, inverse_step * weights[i] * (rhs[i] - field_rhs[offsets[i]]));
  }
};

// Takes U and R(U) from the registers, and finds S and b. The kernel takes an element of the batch.
struct Linearise {
  Batch batch;
  Linearisation at;
  const int* storage_indices;
  const double* local_dt;  // [storage index]
  double dt_factor;
  float* b;

  SQUALL_INLINE void operator()(Index element) const {
    const Index first = batch.first_of(element);
    for (Index i = first; i < first + batch.width(); ++i) {
      at.values[i] = at.field[at.offsets[i]];
      at.rhs[i] = at.field_rhs[at.offsets[i]];
    }
    State<double> sum{};
    for (int point = 0; point < batch.points; ++point)
      sum = sum + load_state(at.values + first + point, batch.points);
    const State<double> sizes = variable_sizes((1.0 / batch.points) * sum);
    const double dt = dt_factor * local_dt[storage_indices[batch.first_element + element]];
    for (int k = 0; k < batch.width(); ++k) {
      at.sizes[first + k] = static_cast<float>(sizes[k / batch.points]);
      at.weights[first + k] = static_cast<float>(dt / at.sizes[first + k]);
      b[first + k] = static_cast<float>(at.weights[first + k] * at.rhs[first + k]);
    }
  }
};

// Sets the field to U + step S x. The kernel takes a value of the batch.
struct Displace {
  Index first;
  Linearisation at;
  const float* x;
  double step;

  SQUALL_INLINE void operator()(Index i) const { at.displace(first + i, step * x[first + i]); }
};

// Sets defect = b - A x, after Displace and the spatial operator. It takes a value of the batch.
struct FindDefect {
  Index first;
  Linearisation at;
  const float* b;
  const float* x;
  double inverse_step;
  float* defect;

  SQUALL_INLINE void operator()(Index i) const {
    i += first;
    defect[i] = static_cast<float>(b[i] - at.product(i, x[i], inverse_step));
  }
};

// A probe displaces one value in each of some elements, no two of which can feel each other.
struct BlockProbe {
  static constexpr double step = 1e-7;

  Batch batch;
  const int* elements;  // These count from the start of the batch.
  int column;
  Linearisation at;
};

// The kernel takes an index into the probe's elements.
struct StartProbe {
  BlockProbe probe;

  SQUALL_INLINE void operator()(Index i) const {
    probe.at.displace(probe.batch.first_of(probe.elements[i]) + probe.column, BlockProbe::step);
  }
};

// Stores a column of each element's diagonal block of A, and takes the displacement back. The
// kernel takes plane_variables * index + variable.
struct ReadProbe {
  BlockProbe probe;
  float* blocks;  // [element][column][row]

  SQUALL_INLINE void operator()(Index i) const {
    const auto& [batch, elements, column, at] = probe;
    const Index element = elements[i / plane_variables];
    const Index first = batch.first_of(element);
    float* const entries = blocks + (element * batch.width() + column) * batch.width();
    const int first_row = static_cast<int>(i % plane_variables) * batch.points;
    for (int row = first_row; row < first_row + batch.points; ++row)
      entries[row] =
          static_cast<float>(at.product(first + row, row == column, 1 / BlockProbe::step));
    if (first_row == 0) at.displace(first + column, 0);
  }
};

// Finds the maximum relative change of density or pressure that x would make in an element, to
// first order, and scales x there so that it is at most `limit`. The kernel takes an element.
struct LimitChange {
  Batch batch;
  Linearisation at;
  Gas<double> gas;
  double limit;
  float* x;
  double* changes;

  SQUALL_INLINE void operator()(Index element) const {
    const Index first = batch.first_of(element);
    double change = 0;
    for (Index i = first; i < first + batch.points; ++i) {
      const Primitive<double> w = gas.primitive(load_state(at.values + i, batch.points));
      State<double> d;
      SQUALL_UNROLL
      for (int k = 0; k < plane_variables; ++k)
        d[k] = at.sizes[i + k * batch.points] * x[i + k * batch.points];
      const double dp = (gas.gamma - 1) * (d.energy() - dot(w.velocity, d.momentum()) +
                                           dynamic_pressure(d.density(), w.velocity));
      change = greater(change, greater(abs(d.density() / w.density), abs(dp / w.pressure)));
    }
    changes[batch.first_element + element] = change;
    if (!(change > limit)) return;
    for (Index i = first; i < first + batch.width(); ++i)
      x[i] *= static_cast<float>(limit / change);
  }
};

// Flags a point of the field whose density or pressure is not positive. It takes an element.
struct FlagNonPhysical {
  Batch batch;
  Linearisation at;
  double* flags;

  SQUALL_INLINE void operator()(Index element) const {
    double flag = 0;
    for (Index i = batch.first_of(element); i < batch.first_of(element) + batch.points; ++i) {
      State<double> u;
      SQUALL_UNROLL
      for (int k = 0; k < plane_variables; ++k) u[k] = at.field[at.offsets[i + k * batch.points]];
      if (!is_physical(u)) flag = 1;
    }
    flags[batch.first_element + element] = flag;
  }
};

}  // namespace squall
