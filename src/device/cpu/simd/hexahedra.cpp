// The CPU's fused kernel for hexahedra of every order, under the same rules as stage.cpp.
#include "device/cpu/instruction_set.hpp"
#include "kernels/fused_cpu/hex_lanes.hpp"
#include "kernels/fused_cpu/prefetch_list.hpp"
#include "kernels/hex/gradient_pass.hpp"
#include "kernels/hex/stage.hpp"

namespace squall {
namespace {

template <class Team>
union Shared {
  typename HexGradientPass<Team>::Shared gradient_pass;
  typename HexStage<Team>::Shared stage;
};

template <template <class> class Pass, class Team, class T>
void run_pass(const SimdPlan<T>& plan, const PatchArguments<T>& arguments, int patch, int next,
              typename Pass<Team>::Shared& shared) {
  Prefetcher prefetcher;
  list_hex_prefetches<typename Team::Real>(plan, arguments, patch, next, prefetcher);
  shared.patch.room.rule_points = plan.rule_line_points;
  shared.patch.room.prefetcher = &prefetcher;
  SerialBlock<Pass<Team>, typename Team::Real> block;
  Pass<Team>(arguments, plan.operators, patch, shared).run(block);
}

template <class Team, class T = typename Team::Scalar>
void run(const SimdPlan<T>& plan, const PatchArguments<T>& arguments, int patch, int next,
         T* scratch) {
  auto& shared = *reinterpret_cast<Shared<Team>*>(scratch);
  if (arguments.stage.viscous.is_gradient_pass())
    return run_pass<HexGradientPass, Team>(plan, arguments, patch, next, shared.gradient_pass);
  ReproducibleSum& error_squares = shared.stage.patch.room.error_squares = {};
  run_pass<HexStage, Team>(plan, arguments, patch, next, shared.stage);
  if (arguments.stage.registers.measures_error())
    arguments.stage.registers.error.squares->add(error_squares);
}

template <class V, int Order>
SizedStage<typename V::Scalar> kernel_of_order(int order) {
  if constexpr (Order > 1) {
    if (order < Order) return kernel_of_order<V, Order - 1>(order);
  }
  using Team = HexLanes<V, Order + 1>;
  return {run<Team>, sizeof(Shared<Team>) / sizeof(typename V::Scalar)};
}

}  // namespace

template <class T, int PackBytes>
SizedStage<T> hex_kernel(int order) {
  return kernel_of_order<Pack<T, PackBytes>, std::min(max_simd_order, max_fused_hex_order)>(order);
}

template SizedStage<float> hex_kernel<float, SQUALL_PACK_BYTES>(int order);
template SizedStage<double> hex_kernel<double, SQUALL_PACK_BYTES>(int order);

}  // namespace squall
