// A product of tiles on a real warp, which has eight elements. Only NVRTC compiles this file.
#pragma once

#include "kernels/fused_gpu/dense/products.hpp"

namespace squall {

#ifdef SQUALL_TENSOR_CORES

// The instruction finds D = A B + D. A row of A is one variable of one element, and B is a tile,
// transposed. Each element's result depends on its own rows alone.
template <class T, int Rows>
SQUALL_INLINE void add_warp_product(const T* tiles, const State<T>& state, Quarter<T, Rows>& part) {
  const State<double> operand{{state[0], state[1], state[2], state[3]}};
  SQUALL_UNROLL
  for (int tile = 0; tile < part.tiles; ++tile) {
    // With load_constant, the compiler would load weights so early that other values spill.
    const double weight = tiles[tile * Tile::size + threadIdx.x % Tile::size];
    State<double>& even = part.sums[2 * tile];
    State<double>& odd = part.sums[2 * tile + 1];
#if __CUDA_ARCH__ == 900
    SQUALL_UNROLL
    for (int i = 0; i < plane_variables; i += 2) {
      asm volatile(
          "mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 "
          "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
          : "+d"(even[i]), "+d"(odd[i]), "+d"(even[i + 1]), "+d"(odd[i + 1])
          : "d"(operand[i]), "d"(operand[i + 1]), "d"(weight));
    }
#else
    SQUALL_UNROLL
    for (int i = 0; i < plane_variables; ++i) {
      asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
                   : "+d"(even[i]), "+d"(odd[i])
                   : "d"(operand[i]), "d"(weight));
    }
#endif
  }
}

#else

template <class T, int Rows>
SQUALL_INLINE void add_warp_product(const T* tiles, const State<T>& state, Quarter<T, Rows>& part) {
  const auto of_thread = [&](int thread) {
    const auto take = [&](int i) { return __shfl_sync(~0U, state[i], thread, dense_threads); };
    return State<T>{{take(0), take(1), take(2), take(3)}};
  };
  add_tiles(tiles, threadIdx.x % dense_threads, of_thread, part);
}

#endif

}  // namespace squall
