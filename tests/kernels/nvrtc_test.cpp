// Compiles a covering set of the device kernels. This needs no GPU.
#include <gtest/gtest.h>

#include "config/expression.hpp"
#include "device/block_format.hpp"
#include "device/cuda/compile_queue.hpp"
#include "device/cuda/compiler.hpp"
#include "device/cuda/compiler_process.hpp"
#include "device/cuda/sources.hpp"
#include "element/operator_table.hpp"
#include "kernels/analysis/changes.hpp"
#include "kernels/analysis/probe.hpp"
#include "kernels/analysis/rates.hpp"
#include "kernels/analysis/terms.hpp"
#include "kernels/control/cfl.hpp"
#include "kernels/control/mass_flow.hpp"
#include "kernels/control/pi.hpp"
#include "kernels/eddies.hpp"
#include "kernels/halo.hpp"
#include "kernels/matrix/viscous.hpp"
#include "kernels/newton/differences.hpp"
#include "kernels/reproducible_sum.hpp"
#include "kernels/transfer.hpp"
#include "squall/error.hpp"
#include "support/scratch_folder.hpp"

namespace squall::test {
namespace {

constexpr int hopper = 90;
constexpr int ampere = 80;

void expect_compiles(const std::string& source, int architecture = hopper) {
  EXPECT_TRUE(cuda::compile(source, architecture).starts_with("\177ELF")) << source;
}

PatchKernelSpec fused_spec(Shape shape, int order, Precision precision, PointFamily family,
                           RiemannSolver solver, bool general, bool adaptive = false) {
  const ReferenceElement element(shape, order, family_points(shape, family, order),
                                 shape == Shape::hex
                                     ? family_points(Shape::quad, family, order)
                                     : family_points(on_line, PointFamily::gauss_legendre, order));
  const ElementForm form = form_of(element, true);
  return {form,
          precision,
          block_limits({form, precision, 1 << 20, false}, h100_shared_bytes).value(),
          operator_table(element, true),
          {solver,
           {general ? ~0U : 0},
           general,
           general,
           order == 3 ? 1.4 : 1.3,
           general,
           adaptive,
           general,
           general},
          adaptive};
}

void expect_compiles(const PatchKernelSpec& spec, int architecture = hopper) {
  expect_compiles(cuda::patch_source(spec, 1), architecture);
}

TEST(Nvrtc, CompilesFusedKernels) {
  using enum PointFamily;
  using enum Precision;
  using enum RiemannSolver;
  expect_compiles(fused_spec(Shape::quad, 3, double_, gauss_legendre, rusanov, false));
  expect_compiles(fused_spec(Shape::quad, 2, single, gauss_legendre_lobatto, hllc, true), ampere);
  expect_compiles(fused_spec(Shape::quad, 0, double_, gauss_legendre, exact, false));
  expect_compiles(fused_spec(Shape::tri, 3, double_, williams_shunn, roem, true));
  expect_compiles(fused_spec(Shape::tri, 2, double_, williams_shunn, rusanov, false), ampere);
  expect_compiles(fused_spec(Shape::tri, 4, single, williams_shunn, roe, false, true));
  expect_compiles(fused_spec(Shape::tri, 1, single, alpha_opt, hll, false), ampere);
}

TEST(Nvrtc, CompilesViscousKernels) {
  for (const Shape shape : {Shape::quad, Shape::tri}) {
    const bool is_quad = shape == Shape::quad;
    PatchKernelSpec spec = fused_spec(shape, 2, is_quad ? Precision::double_ : Precision::single,
                                      usual_family(shape), RiemannSolver::rusanov, true);
    spec.features.is_viscous = true;
    spec.features.follows_sutherland = !is_quad;
    spec.features.left_weight = is_quad ? 1 : 0.6;
    spec.features.right_weight = 1 - spec.features.left_weight;
    spec.features.has_artificial_viscosity = true;
    spec.form.rule_points = is_quad ? 0 : 12;
    expect_compiles(spec);
    spec.features.is_gradient_pass = true;
    expect_compiles(spec);
  }
}

TEST(Nvrtc, CompilesTheKernelsOfHexahedra) {
  for (const int order : {2, 3}) {
    PatchKernelSpec spec =
        fused_spec(Shape::hex, order, order == 2 ? Precision::single : Precision::double_,
                   PointFamily::gauss_legendre, RiemannSolver::hllc, order == 2, order == 2);
    expect_compiles(spec, order == 2 ? ampere : hopper);
    spec.features.is_viscous = true;
    spec.features.has_artificial_viscosity = order == 2;
    spec.features.left_weight = 1;
    expect_compiles(spec);
    spec.features.is_gradient_pass = true;
    expect_compiles(spec);
  }
}

TEST(Nvrtc, CompilesPointwiseKernels) {
  for (const std::type_info* type : {&typeid(SetClock),
                                     &typeid(SetProgress),
                                     &typeid(EndStep),
                                     &typeid(AddBlockProducts),
                                     &typeid(PlaceEddies),
                                     &typeid(StirPoints<float>),
                                     &typeid(AddTerms<float>),
                                     &typeid(SteerPressure),
                                     &typeid(JudgeAttempt),
                                     &typeid(PlanCflStep),
                                     &typeid(CollectHalo),
                                     &typeid(MeetNeighbours),
                                     &typeid(FillTrialSlots),
                                     &typeid(SetPressure<float>),
                                     &typeid(ImportSolution),
                                     &typeid(ExportSolution),
                                     &typeid(FlagNonFinite),
                                     &typeid(WeighTerms),
                                     &typeid(RaiseTerms),
                                     &typeid(AddFields),
                                     &typeid(ElementMasses),
                                     &typeid(DotProducts),
                                     &typeid(AddMultiples),
                                     &typeid(Restrict),
                                     &typeid(Prolong),
                                     &typeid(Linearise),
                                     &typeid(Displace),
                                     &typeid(FindDefect),
                                     &typeid(StartProbe),
                                     &typeid(ReadProbe),
                                     &typeid(LimitChange),
                                     &typeid(FlagNonPhysical),
                                     &typeid(AccumulateMoments),
                                     &typeid(SumItems<double>),
                                     &typeid(SumItems<ReproducibleSum>)}) {
    expect_compiles(cuda::pointwise_source(*type));
  }
}

template <class... Kernels>
void expect_compiles_in_both_dimensions() {
  (expect_compiles(cuda::pointwise_source(typeid(InDimensions<Kernels, 2>))), ...);
  (expect_compiles(cuda::pointwise_source(typeid(InDimensions<Kernels, 3>))), ...);
}

TEST(Nvrtc, CompilesPointwiseKernelsOfEachDimension) {
  expect_compiles_in_both_dimensions<
      AddViscousCommonFlux<double>, AddViscousVolumeFlux<float>, ApplyElementMatrix,
      CommonFlux<float>, CommonSolution<double>, ElementNorms, ElementRates, FilterElements<float>,
      LogSizes, MeasureMassFlow, PhysicalGradient<float>, PublishOneSidedFluxes<double>,
      PublishTraces<float>, RelativeSquares, SampleFriction, SampleGradients, SampleStates,
      SampleSurface, SenseShocks<float>, StraddleMeans, UpdateSolution<double>,
      VolumeFlux<double>>();
}

TEST(Nvrtc, ACopyOfTheProgramGivesTheSameImageOrNone) {
  const std::string source = cuda::pointwise_source(typeid(SetClock));
  EXPECT_EQ(cuda::compile_in_child(source, hopper), cuda::compile(source, hopper));
  EXPECT_FALSE(cuda::compile_in_child("no program", hopper));
}

TEST(Nvrtc, AQueueGivesEachImageAndKeepsEachFailureToItself) {
  cuda::CompileQueue queue(hopper, {}, 1);
  const std::string source = cuda::pointwise_source(typeid(SetClock));
  const cuda::CompileQueue::Image broken = queue.request("no program");
  const cuda::CompileQueue::Image first = queue.request(source);
  const cuda::CompileQueue::Image other = queue.request(cuda::pointwise_source(typeid(EndStep)));
  queue.await();
  EXPECT_THROW(broken.get(), Error);
  EXPECT_EQ(first.get(), cuda::compile(source, hopper));
  EXPECT_NE(first.get(), other.get());
  EXPECT_EQ(&queue.request(source).get(), &first.get());
}

using Stocking = InScratchFolder;

TEST_F(Stocking, FillsTheCacheOnlyWithCoresToSpare) {
  for (const int cores : {2, 16}) {
    cuda::CompileQueue(hopper, folder, cores).stock(cuda::pointwise_source(typeid(SetClock)));
    EXPECT_EQ(std::filesystem::is_empty(folder), cores == 2);
  }
}

TEST(Nvrtc, CompilesEveryOperationOfAnExpression) {
  Program program;
  for (const Operation& operation : all_operations()) {
    program.add_output(program.apply(operation, program.input(0), program.input(4)));
  }
  program.add_output(program.constant(-1e-310));
  expect_compiles(cuda::field_source(program, Precision::single));
}

TEST(Nvrtc, SourceHoldsNoneOfTheUsersText) {
  Config config("[constants]\nsecret_name = 0.125\n[s]\nkey = secret_name*x", "case.ini");
  const Program program = parse_expressions(config.section("s"), {"key"}, {"x"});
  const std::string source = cuda::field_source(program, Precision::double_);
  EXPECT_EQ(source.find("secret_name"), std::string::npos);
  EXPECT_EQ(source.find("0.125"), std::string::npos);
}

TEST(Nvrtc, GivesPtxForAGpuNewerThanTheToolkit) {
  EXPECT_NE(cuda::compile(cuda::pointwise_source(typeid(SetClock)), 990).find(".entry"),
            std::string::npos);
}

}  // namespace
}  // namespace squall::test
