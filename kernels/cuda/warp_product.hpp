// A product of tiles on a real warp, which has eight elements. Only NVRTC compiles this file.
#pragma once

#include "kernels/fused_gpu/dense_products.hpp"

namespace squall {

template <class T, int Rows>
SQUALL_INLINE void add_warp_product(const T* tiles, const State<T>& operand,
                                    Quarter<T, Rows>& sums) {
  const auto of_thread = [&](int thread) {
    const auto take = [&](int i) { return __shfl_sync(~0U, operand[i], thread, dense_threads); };
    return State<T>{{take(0), take(1), take(2), take(3)}};
  };
  add_tiles(tiles, threadIdx.x % dense_threads, of_thread, sums);
}

// The A100, the H100 and the B200 have fast tensor cores for double precision.
#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000

// The instruction finds D = A B + D. A row of A is one variable of one element, and B is a tile,
// transposed. Each element's result depends on its own rows alone.
template <int Rows>
SQUALL_INLINE void add_warp_product(const double* tiles, const State<double>& operand,
                                    Quarter<double, Rows>& sums) {
  SQUALL_UNROLL
  for (int tile = 0; tile < sums.tiles; ++tile) {
    const double weight = load_constant(tiles + tile * Tile::size + threadIdx.x % Tile::size);
    State<double>& even = sums.rounds[2 * tile];
    State<double>& odd = sums.rounds[2 * tile + 1];
#if __CUDA_ARCH__ == 900
    SQUALL_UNROLL
    for (int i = 0; i < variable_count; i += 2) {
      asm volatile(
          "mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, "
          "%1, %2, %3};"
          : "+d"(even[i]), "+d"(odd[i]), "+d"(even[i + 1]), "+d"(odd[i + 1])
          : "d"(operand[i]), "d"(operand[i + 1]), "d"(weight));
    }
#else
    SQUALL_UNROLL
    for (int i = 0; i < variable_count; ++i) {
      asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
                   : "+d"(even[i]), "+d"(odd[i])
                   : "d"(operand[i]), "d"(weight));
    }
#endif
  }
}

#endif

}  // namespace squall
