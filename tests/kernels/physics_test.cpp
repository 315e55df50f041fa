#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "kernels/physics/boundary.hpp"
#include "kernels/physics/branchless_pow.hpp"
#include "kernels/physics/riemann.hpp"

namespace squall::test {
namespace {

using enum RiemannSolver;

constexpr Gas<double> air{1.4};
constexpr Vec2<double> unit{0.6, -0.8};
constexpr Vec2<double> normal{1.5, -2};  // 2.5 * unit

State<double> state(double rho, double u, double v, double p) {
  return air.conserved({rho, {u, v}, p});
}

State<double> flux(const State<double>& u) {
  return euler_flux(u, air.primitive(u), normal);
}

void expect_near(const State<double>& a, const State<double>& b) {
  for (int i = 0; i < plane_variables; ++i) EXPECT_NEAR(a[i], b[i], 2e-13) << "variable " << i;
}

TEST(Gas, ConvertsAKnownState) {
  expect_near(state(2, 3, -1, 4), {{2, 6, -2, 20}});
  expect_near(flux(state(2, 3, -1, 4)), {{13, 45, -21, 156}});
}

class Riemann : public testing::TestWithParam<RiemannSolver> {
 protected:
  static State<double> solve(const State<double>& l, const State<double>& r,
                             Vec2<double> n = normal) {
    return riemann_flux({GetParam(), 1e-15}, air, l, r, n);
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

INSTANTIATE_TEST_SUITE_P(, Riemann, testing::Values(rusanov, hll, hllc, roe, roem, exact));

State<double> solve(RiemannSolver solver, const State<double>& l, const State<double>& r,
                    Vec2<double> n = normal) {
  return riemann_flux({solver, 1e-15}, air, l, r, n);
}

TEST(TextbookSolvers, AreUpwindInSupersonicFlow) {
  const State<double> left = state(1, 3, -4, 1);
  for (const RiemannSolver solver : {hll, hllc, roe, roem, exact}) {
    expect_near(solve(solver, left, state(0.8, 3.2, -4, 0.7)), flux(left));
  }
}

TEST(TextbookSolvers, KeepAContactSharp) {
  const State<double> left = state(1, 0.3, -0.1, 1);
  for (const RiemannSolver solver : {hllc, roe, exact}) {
    expect_near(solve(solver, left, state(0.1, 0.3 + 0.8, -0.1 + 0.6, 1)), flux(left));
  }
}

// Toro's table 4.3 gives the star state of Sod's problem.
TEST(Exact, SolvesSodsProblem) {
  const State<double> through = solve(exact, state(1, 0, 0, 1), state(0.125, 0, 0, 0.1), {1, 0});
  EXPECT_NEAR(through[0], 0.42632 * 0.92745, 1e-5);
  EXPECT_NEAR(through[1], 0.42632 * 0.92745 * 0.92745 + 0.30313, 2e-5);
}

// The law is mu = mu_ref (T/T_ref)^(3/2) (T_ref + S)/(T + S). Tables for air give 2.286e-5 Pa s at
// 400 K, from 1.716e-5 at 273.15 K with S = 110.4 K.
TEST(Sutherland, GivesTheViscosityOfAir) {
  constexpr double c_v = 717.5;
  const Viscosity<double> viscosity{1.716e-5, 2, true, c_v * 273.15, c_v * 110.4};
  EXPECT_NEAR(viscosity.at(c_v * 273.15), 1.716e-5, 1e-19);
  EXPECT_NEAR(viscosity.at(c_v * 400), 2.286e-5, 1e-8);
}

TEST(TotalInflow, KeepsTheReservoirsEntropyAndEnthalpy) {
  const Primitive<double> w = ghost_total_inflow<double, 2>(air, 1.5, {1.3, unit, 2});
  EXPECT_NEAR(w.pressure / std::pow(w.density, 1.4), 2 / std::pow(1.3, 1.4), 1e-14);
  EXPECT_NEAR(3.5 * w.pressure / w.density + 0.5 * dot(w.velocity, w.velocity), 3.5 * 2 / 1.3,
              1e-14);
  EXPECT_NEAR(cross(w.velocity, unit), 0, 1e-15);
  EXPECT_EQ(length(ghost_total_inflow<double, 2>(air, 2.5, {1.3, unit, 2}).velocity), 0);
}

template <class T>
void expect_usable_ghosts_near_vacuum() {
  using enum BoundaryType;
  const Gas<T> gas{T(1.4)};
  const Vec2<T> n{1, 0};
  const Primitive<T> given{1, {T(0.5), 0}, 1 / gas.gamma};
  for (const BoundaryType type : {characteristic, subsonic_inflow, total_inflow}) {
    // At -4.5 the two Riemann invariants meet, and leave no speed of sound.
    for (const T speed : {T(-30), T(-4.5), T(0), T(30)}) {
      for (const T pressure : {T(-1e-9), T(0), T(1e-30), T(1e-9)}) {
        const State<T> inside = gas.conserved({T(1e-6), {speed, 0}, pressure});
        const Primitive<T> w = gas.primitive(ghost_state(type, gas, inside, given, n));
        EXPECT_TRUE(w.density > 0 && w.pressure > 0 && std::isfinite(gas.sound_speed(w)))
            << static_cast<int>(type) << ' ' << speed << ' ' << pressure;
      }
    }
  }
}

TEST(Boundaries, StayFiniteNearVacuum) {
  expect_usable_ghosts_near_vacuum<float>();
  expect_usable_ghosts_near_vacuum<double>();
}

TEST(Characteristic, LeavesTheFreeStreamAlone) {
  for (const double u : {-3.0, -0.4, 0.4, 3.0}) {
    const State<double> free_stream = state(1.3, u, 0.1, 0.7);
    expect_near(ghost_state(BoundaryType::characteristic, air, free_stream,
                            air.primitive(free_stream), unit),
                free_stream);
  }
}

TEST(Characteristic, TakesEverythingFromUpstreamInSupersonicFlow) {
  const State<double> inside = state(1, 3, -4, 1);
  const Primitive<double> far{1.2, {2.5, -3}, 0.9};
  expect_near(ghost_state(BoundaryType::characteristic, air, inside, far, unit), inside);
  expect_near(ghost_state(BoundaryType::characteristic, air, inside, far, -1.0 * unit),
              air.conserved(far));
}

TEST(BranchlessPow, IsAsGoodAsItsExponentAllows) {
  for (const double y : {-1.4, -5.0 / 3, -1.01, 0.5}) {
    for (int i = -40'000; i <= 40'000; ++i) {
      const double x = std::exp(std::sinh(i * 1.6e-4));  // These crowd round 1, and reach 1e130.
      const double tolerance = 3 * round_off<double> * (1 + std::abs(y * std::log(x)));
      ASSERT_NEAR(branchless_pow(x, y) / std::pow(x, y), 1, tolerance) << x << '^' << y;
    }
  }
  EXPECT_EQ(branchless_pow(1, -1.4), 1);
  EXPECT_GT(branchless_pow(1e-300, -1.4), 1e307);
  EXPECT_THAT(branchless_pow(1e300, -1.4), testing::AllOf(testing::Gt(0), testing::Lt(1e-307)));
}

TEST(BranchlessPow, ForAirIsGoodToAFewUnitsInTheLastPlace) {
  for (int i = -40'000; i <= 40'000; ++i) {
    const double x = std::exp(std::sinh(i * 1.6e-4));
    const auto exact = static_cast<double>(std::pow(static_cast<long double>(x), -1.4L));
    ASSERT_NEAR(inverse_seven_fifths_power(x) / exact, 1, 3 * round_off<double>) << x;
  }
  EXPECT_EQ(inverse_seven_fifths_power(1), 1);
  EXPECT_GT(inverse_seven_fifths_power(1e-300), 1e305);
  EXPECT_THAT(inverse_seven_fifths_power(1e300),
              testing::AllOf(testing::Gt(0), testing::Lt(1e-305)));
}

}  // namespace
}  // namespace squall::test
