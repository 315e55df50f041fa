#include "device/cuda/sources.hpp"

#include <cxxabi.h>
#include <fmt/ranges.h>

#include <bit>
#include <cctype>
#include <cstdlib>

namespace squall::cuda {
namespace {

const char* type_name(Precision precision) {
  return precision == Precision::single ? "float" : "double";
}

std::string expression(const Program::Instruction& instruction, Precision precision) {
  const auto& [operation, a, b, input, constant] = instruction;
  if (input >= 0) return fmt::format("field.input<{}>({}, i)", type_name(precision), input);
  if (operation == nullptr) {
    return fmt::format("__longlong_as_double({:#x}ULL)", std::bit_cast<std::uint64_t>(constant));
  }
  if (std::isalpha(operation->name.front()) == 0) {
    return fmt::format("v{} {} v{}", a, operation->name, b);
  }
  return operation->arity == 1 ? fmt::format("{}(v{})", operation->name, a)
                               : fmt::format("{}(v{}, v{})", operation->name, a, b);
}

std::string viscous_constants(const PatchKernelSpec& spec) {
  if (!spec.features.viscous) return "";
  const auto& [ldg, follows_sutherland] = *spec.features.viscous;
  return fmt::format(
      R"(  ViscousArguments<{}>& viscous = stage.viscous;
  viscous.viscosity.follows_sutherland = {};
  viscous.ldg.left_weight = {:a};
  viscous.ldg.right_weight = {:a};
  viscous.shares.width = {};
  {}
)",
      type_name(spec.precision), follows_sutherland, ldg.left_weight, ldg.right_weight,
      spec.order + 1,
      spec.is_gradient_pass
          ? "viscous.pass = viscous.pass == ViscousPass::shares ? ViscousPass::shares : "
            "ViscousPass::gradients;\n"
            "  stage.registers.update = Update::slope;\n  stage.filter.pass = FilterPass::skip;"
          : "viscous.pass = stage.registers.update == Update::none ? ViscousPass::none : "
            "ViscousPass::fluxes;");
}

}  // namespace

// Left without a bound, the compiler saves registers by waiting for each load in turn.
std::string pointwise_source(const std::type_info& type) {
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free);
  return fmt::format(R"(#include "kernels/cuda/pointwise.hpp"
extern "C" __global__ void __launch_bounds__({}, 2) {}(const {} kernel, squall::Index count) {{
  squall::await_previous_kernel();
  if (squall::global_thread() < count) kernel(squall::global_thread());
}}
)",
                     pointwise_threads, entry_name, name.get());
}

std::string field_source(const Program& program, Precision precision) {
  std::string body;
  for (std::size_t i = 0; i < program.instructions().size(); ++i) {
    body += fmt::format("  const double v{} = {};\n", i,
                        expression(program.instructions()[i], precision));
  }
  for (std::size_t i = 0; i < program.outputs().size(); ++i) {
    body += fmt::format("  field.set<{}>({}, {}, i, v{});\n", type_name(precision), i,
                        program.outputs().size(), program.outputs()[i]);
  }
  return fmt::format(R"(#include "kernels/cuda/pointwise.hpp"
using namespace squall;
extern "C" __global__ void {}(const FieldArguments field, Index count) {{
  await_previous_kernel();
  const Index i = global_thread();
  if (i >= count) return;
{}}}
)",
                     entry_name, body);
}

// Arguments that never change are overwritten with constants, and the code for other values goes.
std::string patch_source(const PatchKernelSpec& spec, int blocks) {
  const bool quad = spec.shape == Shape::quad;
  return fmt::format(
      R"(#include "kernels/fused/{shape}_block.hpp"
#include "kernels/cuda/thread_block.hpp"
using namespace squall;
using Kernel = {kernel}<{real}, {n}, PatchLimits{{{elements}, {perimeter}}}, {is_viscous}{aligned}>;
__constant__ {real} operators[] = {{{operators:.17e}}};
extern "C" __global__ void __launch_bounds__(Kernel::threads, {blocks})
{entry}(PatchArguments<{real}> arguments, Index) {{
  StageArguments<{real}>& stage = arguments.stage;
  stage.riemann.solver = RiemannSolver{{{riemann_solver}}};
  stage.inbox.width = stage.outbox.slots.width = {n} + {has_filter};
  if (!{has_boundaries}) stage.outbox.boundary_faces = 0;
  if (!{has_filter}) stage.filter.pass = FilterPass::skip;
  if (!{has_source}) stage.registers.source = nullptr;
  if (!{has_error_estimate}) stage.registers.error.values = nullptr;
  if ({has_error_estimate}) __builtin_assume(stage.registers.error.values != nullptr);
  if (!{has_local_steps}) stage.registers.local_steps = nullptr;
  if (!{has_slabs}) arguments.tables.slabs = nullptr;
{viscous}  run_patch<Kernel>(arguments, operators);
}}
)",
      fmt::arg("shape", shape_name(spec.shape)),
      fmt::arg("kernel", quad ? "QuadBlock" : "TriBlock"),
      fmt::arg("real", type_name(spec.precision)), fmt::arg("n", spec.order + 1),
      fmt::arg("elements", spec.limits.elements), fmt::arg("perimeter", spec.limits.perimeter),
      fmt::arg("aligned", quad ? fmt::format(", {}", spec.aligned) : ""),
      fmt::arg("operators", fmt::join(spec.operators, ", ")), fmt::arg("blocks", blocks),
      fmt::arg("entry", entry_name),
      fmt::arg("riemann_solver", static_cast<int>(spec.features.riemann.solver)),
      fmt::arg("has_boundaries", spec.features.has_boundaries),
      fmt::arg("has_filter", spec.features.has_filter),
      fmt::arg("has_source", spec.features.has_source),
      fmt::arg("has_error_estimate", spec.features.has_error_estimate),
      fmt::arg("has_local_steps", spec.features.has_local_dt),
      fmt::arg("is_viscous", spec.features.viscous.has_value()),
      fmt::arg("viscous", viscous_constants(spec)), fmt::arg("has_slabs", spec.has_curved_patches));
}

}  // namespace squall::cuda
