// How the four threads of an element apply a dense operator.
//
// Thread t holds the states of points t, t + 4, t + 8 and so on, both of a product's input and of
// its output. That is how the tensor cores divide a matrix, so a chain of products and pointwise
// formulas never leaves the registers.
#pragma once

#include "kernels/fused_gpu/loads.hpp"
#include "kernels/patch/operators.hpp"

namespace squall {

inline constexpr int dense_threads = Tile::columns;

// In each *round*, each thread of an element takes one point.
constexpr int rounds_for(int points) {
  return (points + dense_threads - 1) / dense_threads;
}

// The A100, the H100 and the B200 have fast tensor cores for double precision. They serve single
// precision too, since that is faster than passing its values between threads.
#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
#define SQUALL_TENSOR_CORES
template <class T>
using ProductSum = double;
#else
template <class T>
using ProductSum = T;
#endif

// Holds a thread's part of a product with `Rows` rows.
template <class T, int Rows>
struct Quarter {
  static constexpr int tiles = (Rows + Tile::rows - 1) / Tile::rows;

  State<ProductSum<T>> sums[2 * tiles];

  SQUALL_INLINE State<T> operator[](int round) const {
    const State<ProductSum<T>>& sum = sums[round];
    return {{T(sum[0]), T(sum[1]), T(sum[2]), T(sum[3])}};
  }
};

// Adds a column of tiles times four states to a thread's part, without the tensor cores.
// `operand(t)` gives the state of the element's thread t.
template <class T, int Rows, class Operand>
SQUALL_INLINE void add_tiles(const T* tiles, int thread_in_element, const Operand& operand,
                             Quarter<T, Rows>& part) {
  const State<T> operands[] = {operand(0), operand(1), operand(2), operand(3)};
  SQUALL_UNROLL
  for (int round = 0; round < rounds_for(Rows); ++round) {
    const T* row =
        tiles + round / 2 * Tile::size + Tile::entry(round % 2 * 4 + thread_in_element, 0);
    const State<T> weights = load_constant(reinterpret_cast<const State<T>*>(row));
    SQUALL_UNROLL
    for (int column = 0; column < Tile::columns; ++column)
      part.sums[round] = madd(weights[column], operands[column], part.sums[round]);
  }
}

// Takes products on a thread block. `sums` is the member of a thread that receives one.
template <class T>
struct DenseProducts {
  // Adds the matrix's columns of one round times `operand(thread)`. The rows start at tile `down`.
  template <class Block, class Operand, class Sums>
  SQUALL_INLINE void add_round(Block& block, DenseMatrix matrix, int round, const Operand& operand,
                               Sums sums, int down = 0) const {
    block.add_product(table + matrix.tile(down, round), operand, sums);
  }

  // Adds the matrix times the states `operand(thread, round)`.
  template <int Columns, class Block, class Operand, class Sums>
  SQUALL_INLINE void add(Block& block, DenseMatrix matrix, const Operand& operand, Sums sums,
                         int down = 0) const {
    SQUALL_UNROLL
    for (int round = 0; round < rounds_for(Columns); ++round) {
      add_round(
          block, matrix, round, [=](const auto& thread) { return operand(thread, round); }, sums,
          down);
    }
  }

  template <int Columns, class Block, class Operand, class Sums>
  SQUALL_INLINE void set(Block& block, DenseMatrix matrix, const Operand& operand, Sums sums,
                         int down = 0) const {
    clear(block, sums);
    add<Columns>(block, matrix, operand, sums, down);
  }

  template <class Block, class Sums>
  SQUALL_INLINE static void clear(Block& block, Sums sums) {
    block.each([sums](auto& thread) { thread.*sums = {}; });
  }

  const T* table;
};

}  // namespace squall
