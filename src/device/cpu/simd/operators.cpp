// The operators of every order for the CPU's fused kernel, under the same rules as stage.cpp.
#include "device/cpu/instruction_set.hpp"
#include "kernels/fused_cpu/dense_operators.hpp"
#include "kernels/fused_cpu/line_operators.hpp"
#include "kernels/simd/pack.hpp"

namespace squall {
namespace {

template <class V, class Packs>
constexpr PackOperators<V> operators_of{Packs::extrapolate,     Packs::align,
                                        Packs::take_divergence, Packs::take_stored_divergence,
                                        Packs::differentiate,   Packs::square_modes};

template <class V, int N>
PackOperators<V> line_operators(int n) {
  if constexpr (N > 1) {
    if (n < N) return line_operators<V, N - 1>(n);
  }
  return operators_of<V, LinePacks<V, N>>;
}

}  // namespace

template <class V>
PackOperators<V> pack_operators(const ElementForm& form) {
  if (!form.is_dense()) return line_operators<V, max_simd_order + 1>(form.face_points);
  PackOperators<V> dense = operators_of<V, DensePacks<V>>;
  dense.interpolate = DensePacks<V>::interpolate;
  return dense;
}

template PackOperators<Pack<float, SQUALL_PACK_BYTES>> pack_operators(const ElementForm&);
template PackOperators<Pack<double, SQUALL_PACK_BYTES>> pack_operators(const ElementForm&);

}  // namespace squall
