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

std::string expression(const Program& program, std::size_t number, Precision precision) {
  const auto& [operation, a, b, input, constant, is_tunable] = program.instructions()[number];
  if (input >= 0) return fmt::format("field.input<{}>({}, i)", type_name(precision), input);
  if (operation == nullptr) {
    const std::string value =
        fmt::format("__longlong_as_double({:#x}ULL)", std::bit_cast<std::uint64_t>(constant));
    return is_tunable ? fmt::format("field.constant({}, {})", number, value) : value;
  }
  if (std::isalpha(operation->name.front()) == 0) {
    return fmt::format("v{} {} v{}", a, operation->name, b);
  }
  return operation->arity == 1 ? fmt::format("{}(v{})", operation->name, a)
                               : fmt::format("{}(v{}, v{})", operation->name, a, b);
}

std::string initialiser(const KernelFeatures& features) {
  const auto& [solver, boundaries, curved, filter, gamma, source, error, local_dt, rates, direct,
               both_shapes, viscous, gradient_pass, sutherland, artificial, left_weight,
               right_weight] = features;
  const std::array flags{source,      error,   local_dt,      rates,      direct,
                         both_shapes, viscous, gradient_pass, sutherland, artificial};
  return fmt::format("{{RiemannSolver{{{}}}, {{{}}}, {}, {}, {:a}, {}, {:a}, {:a}}}",
                     static_cast<int>(solver), boundaries.bits, curved, filter, gamma,
                     fmt::join(flags, ", "), left_weight, right_weight);
}

// Returns the members of CompiledParts. A gradient pass needs none but a slip wall's.
std::string compiled_parts(const KernelFeatures& features) {
  if (features.is_gradient_pass) {
    return fmt::format(
        "{{}}, {{{}}}, false, false, false",
        features.boundaries.bits & ChoiceSet<BoundaryType>::of(BoundaryType::slip_wall).bits);
  }
  return fmt::format("{{{}}}, {{{}}}, {}, {}, {}",
                     ChoiceSet<RiemannSolver>::of(features.riemann_solver).bits,
                     features.boundaries.bits, features.has_filter, features.has_error_estimate,
                     features.has_rates);
}

// Returns the text that defines the type `Kernel`.
std::string kernel_type(const PatchKernelSpec& spec) {
  const auto [faces, order, face_points, rule_points, kind] = spec.form;
  if (spec.form.is_hexahedron()) {
    const bool is_first = spec.features.is_gradient_pass;
    return fmt::format(R"(#include "kernels/fused_gpu/hex_threads.hpp"
#include "kernels/hex/{}.hpp"
using namespace squall;
using Kernel = {}<HexThreads<{}, {}, {}, {}>>;)",
                       is_first ? "gradient_pass" : "stage",
                       is_first ? "HexGradientPass" : "HexStage", type_name(spec.precision),
                       order + 1, spec.limits.elements, spec.form.rule_line_points());
  }
  return fmt::format(R"(#include "kernels/fused_gpu/{}/element.hpp"
#include "kernels/fused_gpu/stage.hpp"
using namespace squall;
using Kernel = BlockStage<{}<{}, ElementForm{{{}, {}, {}, {}, OperatorKind{{{}}}}}, PatchLimits{{{}, {}}}, {}>>;)",
                     spec.form.is_dense() ? "dense" : "line",
                     spec.form.is_dense() ? "DenseElement" : "LineElement",
                     type_name(spec.precision), faces, order, face_points, rule_points,
                     static_cast<int>(kind), spec.limits.elements, spec.limits.perimeter,
                     spec.features.is_viscous);
}

}  // namespace

std::string pointwise_source(const std::type_info& type) {
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free);
  return fmt::format(R"(#include "kernels/cuda/pointwise.hpp"
using Kernel = {};
extern "C" __global__ void __launch_bounds__({}, squall::resident_blocks<Kernel>())
{}(const Kernel kernel, squall::Index count, const int* guard) {{
  squall::run_pointwise(kernel, count, guard);
}}
)",
                     name.get(), pointwise_threads, entry_name);
}

std::string field_source(const Program& program, Precision precision) {
  std::string body;
  for (std::size_t i = 0; i < program.instructions().size(); ++i) {
    body += fmt::format("  const double v{} = {};\n", i, expression(program, i, precision));
  }
  for (std::size_t i = 0; i < program.outputs().size(); ++i) {
    body += fmt::format("  field.set<{}>({}, {}, i, v{});\n", type_name(precision), i,
                        program.outputs().size(), program.outputs()[i]);
  }
  return fmt::format(R"(#include "kernels/cuda/pointwise.hpp"
using namespace squall;
extern "C" __global__ void {}(const FieldArguments field, Index count, const int* guard) {{
  run_pointwise([&](Index i) {{
{}  }}, count, guard);
}}
)",
                     entry_name, body);
}

std::string patch_source(const PatchKernelSpec& spec, int blocks) {
  const std::vector<double> line_operators =
      spec.form.is_dense() ? std::vector{0.0} : spec.operators;
  return fmt::format(
      R"(#define SQUALL_COMPILED_PARTS {parts}
#include "kernels/cuda/thread_block.hpp"
#include "kernels/fused_gpu/specialise.hpp"
{kernel}
__constant__ {real} line_operators[] = {{{operators:.17e}}};
extern "C" __global__ void __launch_bounds__(Kernel::threads, {blocks})
{entry}(PatchArguments<{real}> arguments, Index, const int* guard) {{
  specialise(arguments, {dimensions}, {n}, {features});
  run_patch<Kernel>(arguments, line_operators, {guard});
}}
)",
      fmt::arg("parts", compiled_parts(spec.features)), fmt::arg("kernel", kernel_type(spec)),
      fmt::arg("real", type_name(spec.precision)), fmt::arg("dimensions", spec.form.dimensions()),
      fmt::arg("n", spec.form.face_points), fmt::arg("operators", fmt::join(line_operators, ", ")),
      fmt::arg("blocks", blocks), fmt::arg("guard", spec.is_guarded ? "guard" : "nullptr"),
      fmt::arg("entry", entry_name), fmt::arg("features", initialiser(spec.features)));
}

}  // namespace squall::cuda
