// The pointwise physics in three dimensions.
#include <gtest/gtest.h>

#include "kernels/metric.hpp"
#include "kernels/physics/boundary.hpp"
#include "kernels/physics/entropy.hpp"
#include "kernels/physics/ldg.hpp"
#include "kernels/physics/riemann.hpp"
#include "kernels/physics/viscous_rate.hpp"
#include "kernels/physics/wave_rate.hpp"

namespace squall::test::in_space {
namespace {

using Vec3 = Vec<double, 3>;
using State3 = State<double, 3>;
using Primitive3 = Primitive<double, 3>;

constexpr Gas<double> gas{1.4};

// This rotation takes no axis into a coordinate plane.
constexpr Tensor<double, 3> rotation{
    {2.0 / 3, -1.0 / 3, 2.0 / 3}, {2.0 / 3, 2.0 / 3, -1.0 / 3}, {-1.0 / 3, 2.0 / 3, 2.0 / 3}};

// Each overload takes something in the plane, and sets it at a slant in space.
Vec3 tilted(const Vec2<double>& v) {
  return dot(Vec3{v.x, v.y, 0}, rotation);
}
State3 tilted(const State<double>& u) {
  return make_state(u.density(), tilted(u.momentum()), u.energy());
}
Primitive3 tilted(const Primitive<double>& w) {
  return {w.density, tilted(w.velocity), w.pressure};
}
StateAndGradient<double, 3> tilted(const StateAndGradient<double>& flow) {
  const Vec<State3, 3> along_plane{tilted(flow.gradient.x), tilted(flow.gradient.y), {}};
  return {tilted(flow.state), Metric<double, 3>{rotation, 1}.gradient(along_plane)};
}

void expect_same(const State3& a, const State3& b) {
  for (int i = 0; i < 5; ++i) EXPECT_NEAR(a[i], b[i], 2e-13) << "variable " << i;
}

TEST(Physics3d, ConvertsAKnownState) {
  static_assert(sizeof(State3) == 5 * sizeof(double));
  const Primitive3 w{2, {3, -1, 2}, 4};
  const State3 u = gas.conserved(w);
  expect_same(u, {{2, 6, -2, 4, 24}});
  expect_same(euler_flux(u, w, Vec3{1, 2, 3}), {{14, 46, -6, 40, 196}});
  EXPECT_NEAR(FilteredValues<double>::of(gas, u).entropy, 4 / std::pow(2, 1.4), 1e-14);
}

class Riemann3d : public testing::TestWithParam<RiemannSolver> {};

TEST_P(Riemann3d, GivesThePlaneFluxInATiltedPlane) {
  const RiemannSettings riemann{GetParam(), 1e-15};
  const Vec2<double> n{1.5, -2};
  for (const double u : {-3.0, -0.4, 0.4, 3.0}) {
    const State<double> left = gas.conserved({1, {u, 0.1}, 1});
    const State<double> right = gas.conserved({0.3, {0.8 * u, -0.2}, 0.4});
    expect_same(riemann_flux(riemann, gas, tilted(left), tilted(right), tilted(n)),
                tilted(riemann_flux(riemann, gas, left, right, n)));
  }
}

TEST_P(Riemann3d, DoesNotDependOnWhichSideIsLeft) {
  const RiemannSettings riemann{GetParam(), 1e-15};
  const State3 a = gas.conserved(Primitive3{1, {0.3, 0.1, -0.5}, 1});
  const State3 b = gas.conserved(Primitive3{0.3, {-0.2, 0.4, 0.3}, 0.4});
  const Vec3 n{1, -2, 0.5};
  expect_same(riemann_flux(riemann, gas, a, b, n), -riemann_flux(riemann, gas, b, a, -n));
}

INSTANTIATE_TEST_SUITE_P(, Riemann3d,
                         testing::Values(RiemannSolver::rusanov, RiemannSolver::hll,
                                         RiemannSolver::hllc, RiemannSolver::roe,
                                         RiemannSolver::roem, RiemannSolver::exact));

TEST(Physics3d, BoundariesGiveThePlaneResultsInATiltedPlane) {
  const StateAndGradient<double> inside{gas.conserved({1.1, {0.5, 0.2}, 0.8}),
                                        {{{0.1, 0.7, -0.3, 2}}, {{-0.2, 0.4, 0.9, -1}}}};
  const Primitive<double> given{1.3, {0.8, 0.6}, 0.9};
  const Vec2<double> n{0.6, -0.8};
  const Viscosity<double> viscosity{0.1, 2, true, 2, 0.7};
  const Ldg<double> ldg{0.7, 0.3, 0.1};
  for (int i = 0; i <= static_cast<int>(BoundaryType::isothermal_wall); ++i) {
    SCOPED_TRACE(i);
    const auto type = static_cast<BoundaryType>(i);
    const auto flux = [&](const auto& flow, const auto& values, const auto& normal) {
      const FaceTraits<bool> face = traits_of(traits_of(type).kind);
      const auto ghost = ghost_state(type, gas, flow.state, values, normal);
      const auto common = ldg.common_solution(gas, flow.state, ghost, face);
      return inviscid_flux({RiemannSolver::hllc, 0}, gas, flow.state, ghost, normal, face) +
             ldg.penalty(flow.state, ghost, normal, face) +
             viscosity.flux(boundary_state_and_gradient(type, common, flow.gradient, normal))
                 .along(normal);
    };
    expect_same(flux(tilted(inside), tilted(given), tilted(n)), tilted(flux(inside, given, n)));
  }
}

// The gas is at rest with unit density, so the gradient of the momentum is that of the velocity.
TEST(Physics3d, TheStressIsStokes) {
  const StateAndGradient<double, 3> flow{
      {{1, 0, 0, 0, 5}}, {{{0, 1, 4, 7, 0.5}}, {{0, 2, 5, 8, 0}}, {{0, 3, 6, 12, -1}}}};
  const ViscousFlux<double, 3> flux = Viscosity<double>{0.5, 2, false, 1, 0}.flux(flow);
  expect_same(flux.along({1, 0, 0}), {{0, 5, -3, -5, -0.5}});
  expect_same(flux.along({0, 1, 0}), {{0, -3, 1, -7, 0}});
  expect_same(flux.added_to({{1, 1, 1, 1, 1}}, {0, 0, 1}), {{1, -4, -6, -5, 2}});
  expect_same(primitive_gradient(gas, flow).z, {{0, 3, 6, 12, -0.4}});
}

TEST(Physics3d, RatesSumOverThreeAxes) {
  const State3 u = gas.conserved(Primitive3{1.4, {1, -2, 3}, 1});  // The speed of sound is 1.
  const Tensor<double, 3> gradients{{2, 0, 0}, {0, 3, 0}, {0, 0, 4}};
  EXPECT_NEAR(wave_rate(gas, u, gradients), 2 * 2 + 3 * 3 + 4 * 4, 1e-13);
  const ViscousRate viscous{true, false, {0.7, 2, false, 1, 0}, 0, 10, 1};
  EXPECT_NEAR(viscous.at(u, gradients), 10 * 9 + 29, 1e-12);
}

}  // namespace
}  // namespace squall::test::in_space
