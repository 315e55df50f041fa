// The operators of every order for the CPU's fused kernel, under the same rules as stage.cpp.
#include "device/cpu/instruction_set.hpp"
#include "kernels/fused_cpu/quad_operators.hpp"
#include "kernels/fused_cpu/tri_operators.hpp"
#include "kernels/simd/pack.hpp"

namespace squall {
namespace {

template <class V, class Packs>
constexpr PackOperators<V> operators_of{Packs::extrapolate, Packs::align, Packs::take_divergence,
                                        Packs::take_stored_divergence, Packs::differentiate};

template <class V, int MaxFacePoints>
PackOperators<V> find_operators(int element_faces, int n) {
  if constexpr (MaxFacePoints > 1) {
    if (n < MaxFacePoints) return find_operators<V, MaxFacePoints - 1>(element_faces, n);
  }
  return element_faces == 4 ? operators_of<V, QuadPacks<V, MaxFacePoints>>
                            : operators_of<V, TriPacks<V, MaxFacePoints>>;
}

}  // namespace

template <class V>
PackOperators<V> pack_operators(int element_faces, int n) {
  return find_operators<V, max_simd_order + 1>(element_faces, n);
}

template PackOperators<Pack<float, SQUALL_PACK_BYTES>> pack_operators(int, int);
template PackOperators<Pack<double, SQUALL_PACK_BYTES>> pack_operators(int, int);

}  // namespace squall
