// The CPU's fused kernel for hexahedra of every order, under the same rules as stage.cpp.
#include "device/cpu/instruction_set.hpp"
#include "kernels/fused_cpu/hex_lanes.hpp"
#include "kernels/hex/gradient_pass.hpp"
#include "kernels/hex/stage.hpp"

namespace squall {
namespace {

template <class Kernel, class T>
void run_pass(const SimdPlan<T>& plan, const PatchArguments<T>& arguments, int patch,
              typename Kernel::Shared& shared) {
  SerialBlock<Kernel> block;
  Kernel(arguments, plan.operators, patch, shared).run(block);
}

template <class Team, class T = typename Team::Scalar>
void run(const SimdPlan<T>& plan, const PatchArguments<T>& arguments, int patch, int /*next*/,
         T* scratch) {
  auto& shared = *reinterpret_cast<typename HexGradientPass<Team>::Shared*>(scratch);
  if (arguments.stage.viscous.is_gradient_pass())
    return run_pass<HexGradientPass<Team>>(plan, arguments, patch, shared);
  ReproducibleSum& error_squares = shared.patch.room.error_squares = {};
  run_pass<HexStage<Team>>(plan, arguments, patch, shared.patch);
  if (arguments.stage.registers.measures_error())
    arguments.stage.registers.error.squares->add(error_squares);
}

template <class V, int Order>
SizedStage<typename V::Scalar> kernel_of_order(int order) {
  if constexpr (Order > 1) {
    if (order < Order) return kernel_of_order<V, Order - 1>(order);
  }
  using Team = HexLanes<V, Order + 1>;
  return {run<Team>, sizeof(typename HexGradientPass<Team>::Shared) / sizeof(typename V::Scalar)};
}

}  // namespace

template <class T, int PackBytes>
SizedStage<T> hex_kernel(int order) {
  return kernel_of_order<Pack<T, PackBytes>, std::min(max_simd_order, max_fused_hex_order)>(order);
}

template SizedStage<float> hex_kernel<float, SQUALL_PACK_BYTES>(int order);
template SizedStage<double> hex_kernel<double, SQUALL_PACK_BYTES>(int order);

}  // namespace squall
