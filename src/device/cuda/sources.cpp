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

std::string expression(const Program::Instruction& instruction) {
  const auto& [operation, a, b, input, constant] = instruction;
  if (input >= 0) return fmt::format("inputs[{}]", input);
  if (operation == nullptr) {
    return fmt::format("__longlong_as_double({:#x}ULL)", std::bit_cast<std::uint64_t>(constant));
  }
  if (std::isalpha(operation->name.front()) == 0) {
    return fmt::format("v{} {} v{}", a, operation->name, b);
  }
  return operation->arity == 1 ? fmt::format("{}(v{})", operation->name, a)
                               : fmt::format("{}(v{}, v{})", operation->name, a, b);
}

}  // namespace

std::string pointwise_source(const std::type_info& type) {
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free);
  return fmt::format(R"(#include "kernels/cuda/pointwise.hpp"
extern "C" __global__ void {}(const {} kernel, squall::Index count) {{
  if (squall::global_thread() < count) kernel(squall::global_thread());
}}
)",
                     entry_name, name.get());
}

std::string field_source(const Program& program, Precision precision) {
  std::string body;
  for (std::size_t i = 0; i < program.instructions().size(); ++i) {
    body += fmt::format("  const double v{} = {};\n", i, expression(program.instructions()[i]));
  }
  for (std::size_t i = 0; i < program.outputs().size(); ++i) {
    body += fmt::format("  outputs[{}] = v{};\n", i, program.outputs()[i]);
  }
  return fmt::format(R"(#include "kernels/cuda/pointwise.hpp"
using namespace squall;
extern "C" __global__ void {0}(const FieldArguments field, Index count) {{
  const Index i = global_thread();
  if (i >= count) return;
  const double inputs[] = {{field.positions[i].x, field.positions[i].y, field.time()}};
  {1}* outputs = static_cast<{1}*>(field.values) + {2} * i;
{3}}}
)",
                     entry_name, type_name(precision), program.outputs().size(), body);
}

// Arguments that never change are overwritten with constants, and the code for other values goes.
std::string patch_source(const PatchKernelSpec& spec, int blocks) {
  const bool quad = spec.shape == Shape::quad;
  return fmt::format(
      R"(#include "kernels/fused/{shape}_block.hpp"
#include "kernels/cuda/thread_block.hpp"
using namespace squall;
using Kernel = {kernel}<{real}, {n}, PatchLimits{{{elements}, {perimeter}}}{aligned}>;
__constant__ {real} operators[] = {{{operators:.17e}}};
extern "C" __global__ void __launch_bounds__(Kernel::threads, {blocks})
{entry}(PatchArguments<{real}> arguments, Index) {{
  arguments.stage.riemann_solver = RiemannSolver{{{riemann_solver}}};
  if (!{has_boundaries}) arguments.stage.outbox.boundary_faces = 0;
  if (!{has_slabs}) arguments.tables.slabs = nullptr;
  run_patch<Kernel>(arguments, operators);
}}
)",
      fmt::arg("shape", shape_name(spec.shape)),
      fmt::arg("kernel", quad ? "QuadBlock" : "TriBlock"),
      fmt::arg("real", type_name(spec.precision)), fmt::arg("n", spec.order + 1),
      fmt::arg("elements", spec.limits.elements), fmt::arg("perimeter", spec.limits.perimeter),
      fmt::arg("aligned", quad ? fmt::format(", {}", spec.aligned) : ""),
      fmt::arg("operators", fmt::join(spec.operators, ", ")), fmt::arg("blocks", blocks),
      fmt::arg("entry", entry_name),
      fmt::arg("riemann_solver", static_cast<int>(spec.riemann_solver)),
      fmt::arg("has_boundaries", spec.has_boundaries), fmt::arg("has_slabs", spec.has_slabs));
}

}  // namespace squall::cuda
