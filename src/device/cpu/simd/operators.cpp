// The operators of every order for the CPU's fused kernel, under the same rules as stage.cpp.
#include "device/cpu/instruction_set.hpp"
#include "kernels/fused_cpu/dense_operators.hpp"
#include "kernels/fused_cpu/line_operators.hpp"
#include "kernels/fused_cpu/line_rule.hpp"
#include "kernels/simd/pack.hpp"

namespace squall {
namespace {

template <class V, class Packs, class Rule>
constexpr PackOperators<V> operators_of{Packs::extrapolate,     Packs::align,
                                        Packs::take_divergence, Packs::take_stored_divergence,
                                        Packs::differentiate,   Packs::square_modes,
                                        Rule::interpolate,      Rule::project};

template <class V, int N>
PackOperators<V> line_operators(int n) {
  if constexpr (N > 1) {
    if (n < N) return line_operators<V, N - 1>(n);
  }
  return operators_of<V, LinePacks<V, N>, LineRule<V>>;
}

template <class V, int Order>
PackOperators<V> dense_operators(const ElementForm& form) {
  if constexpr (Order >= 0) {
    constexpr ElementForm triangles{3, Order, Order + 1, 0, OperatorKind::dense};
    return form == triangles ? operators_of<V, DensePacks<V, triangles>, DensePacks<V>>
                             : dense_operators<V, Order - 1>(form);
  }
  return operators_of<V, DensePacks<V>, DensePacks<V>>;
}

}  // namespace

template <class V>
PackOperators<V> pack_operators(const ElementForm& form) {
  constexpr int max_known_order = max_simd_order < 4 ? max_simd_order : 4;
  return form.is_dense() ? dense_operators<V, max_known_order>(form)
                         : line_operators<V, max_simd_order + 1>(form.face_points);
}

template PackOperators<Pack<float, SQUALL_PACK_BYTES>> pack_operators(const ElementForm&);
template PackOperators<Pack<double, SQUALL_PACK_BYTES>> pack_operators(const ElementForm&);

}  // namespace squall
