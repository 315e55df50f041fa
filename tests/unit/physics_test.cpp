#include <gtest/gtest.h>

#include "kernels/physics/boundary.hpp"
#include "kernels/physics/riemann.hpp"

namespace squall::test {
namespace {

constexpr Gas<double> air{1.4};
constexpr Vec2<double> unit{0.6, -0.8};
constexpr Vec2<double> normal{1.5, -2};  // 2.5 times that

State<double> state(double rho, double u, double v, double p) {
  return air.conserved({rho, {u, v}, p});
}

State<double> flux(const State<double>& u) {
  return euler_flux(u, air.primitive(u), normal);
}

void expect_near(const State<double>& a, const State<double>& b) {
  for (int i = 0; i < variable_count; ++i) EXPECT_NEAR(a[i], b[i], 2e-13) << "variable " << i;
}

TEST(Gas, ConvertsAKnownState) {
  expect_near(state(2, 3, -1, 4), {{2, 6, -2, 20}});
  expect_near(flux(state(2, 3, -1, 4)), {{13, 45, -21, 156}});
}

class Riemann : public testing::TestWithParam<RiemannSolver> {
 protected:
  static State<double> solve(const State<double>& l, const State<double>& r,
                             Vec2<double> n = normal) {
    return riemann_flux(GetParam(), air, l, r, n);
  }
};

TEST_P(Riemann, IsConsistent) {
  for (const double u : {-3.0, -0.4, 0.0, 0.4, 3.0}) {
    expect_near(solve(state(1.2, u, 0.3, 0.9), state(1.2, u, 0.3, 0.9)),
                flux(state(1.2, u, 0.3, 0.9)));
  }
}

TEST_P(Riemann, DoesNotDependOnWhichSideIsLeft) {
  for (const double u : {-3.0, -0.4, 0.4, 3.0}) {
    const State<double> a = state(1, u, 0.1, 1);
    const State<double> b = state(0.3, 0.8 * u, -0.2, 0.4);
    expect_near(solve(a, b), -solve(b, a, -1.0 * normal));
  }
}

TEST_P(Riemann, PassesNoMassOrEnergyThroughASlipWall) {
  const State<double> inside = state(1.1, 0.5, 0.2, 0.8);
  const State<double> through = solve(inside, ghost_slip_wall(inside, unit));
  EXPECT_NEAR(through.density(), 0, 1e-15);
  EXPECT_NEAR(through.energy(), 0, 1e-14);
  EXPECT_NEAR(cross(through.momentum(), unit), 0, 1e-14);
}

INSTANTIATE_TEST_SUITE_P(, Riemann, testing::Values(RiemannSolver::rusanov, RiemannSolver::hllc));

TEST(Hllc, IsUpwindInSupersonicFlow) {
  const State<double> left = state(1, 3, -4, 1);
  expect_near(flux_hllc(air, left, state(0.8, 3.2, -4, 0.7), normal), flux(left));
}

TEST(Hllc, KeepsAContactSharp) {
  const State<double> left = state(1, 0.3, -0.1, 1);
  expect_near(flux_hllc(air, left, state(0.1, 0.3 + 0.8, -0.1 + 0.6, 1), normal), flux(left));
}

TEST(Characteristic, LeavesTheFreeStreamAlone) {
  for (const double u : {-3.0, -0.4, 0.4, 3.0}) {
    const State<double> free_stream = state(1.3, u, 0.1, 0.7);
    expect_near(ghost_characteristic(air, free_stream, air.primitive(free_stream), unit),
                free_stream);
  }
}

TEST(Characteristic, TakesEverythingFromUpstreamInSupersonicFlow) {
  const State<double> inside = state(1, 3, -4, 1);
  const Primitive<double> far{1.2, {2.5, -3}, 0.9};
  expect_near(ghost_characteristic(air, inside, far, unit), inside);
  expect_near(ghost_characteristic(air, inside, far, -1.0 * unit), air.conserved(far));
}

}  // namespace
}  // namespace squall::test
