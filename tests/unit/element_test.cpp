#include <gtest/gtest.h>

#include <cmath>

#include "element/reference_element.hpp"

namespace squall::test {
namespace {

using enum PointFamily;

TEST(PointSets, MatchTheClosedForms) {
  EXPECT_NEAR(line_points(gauss_legendre, 2)[2], std::sqrt(0.6), 3e-16);
  EXPECT_NEAR(line_weights(PointFamily::gauss_legendre, 2)[0], 5.0 / 9, 1e-15);
  EXPECT_NEAR(line_points(gauss_legendre_lobatto, 4)[3], std::sqrt(3.0 / 7), 3e-16);
  EXPECT_EQ(line_points(gauss_legendre_lobatto, 8).front(), -1);
}

TEST(PointSets, GaussRulesIntegrateToTheirDegree) {
  for (int order = 0; order <= max_order; ++order) {
    double sum = 0;
    for (int i = 0; i <= order; ++i) {
      sum += line_weights(PointFamily::gauss_legendre, order)[i] *
             std::pow(line_points(gauss_legendre, order)[i], 2 * order);
    }
    EXPECT_NEAR(sum, 2.0 / (2 * order + 1), 1e-14) << order;
  }
}

using Families = std::tuple<Shape, PointFamily, PointFamily>;
class Operators : public testing::TestWithParam<Families> {};

// The flux is (1, 2) (a.x)^k, with its own traces as the common fluxes.
TEST_P(Operators, GiveTheExactDivergenceOfAPolynomial) {
  const auto [shape, solution, flux] = GetParam();
  const Point a{0.4, -0.7};
  const Point direction{1, 2};
  for (int k = std::max(min_order(solution), min_order(flux)); k <= max_order; ++k) {
    const ReferenceElement element(shape, k, family_points(shape, solution, k),
                                   family_points(on_line, flux, k));
    const auto value = [&](Point x) { return std::pow(dot(a, x), k); };
    const int n = element.point_count();
    for (int i = 0; i < n; ++i) {
      double sum = 0;
      for (int j = 0; j < n; ++j) {
        sum += dot(Point{element.divergence(i, j), element.divergence(i, n + j)}, direction) *
               value(element.solution_points[j]);
      }
      for (int f = 0; f < element.flux_point_count(); ++f) {
        sum += element.lift(i, f) * dot(face_normal(shape, f / (k + 1)), direction) *
               value(element.flux_points[f]);
      }
      const double derivative =
          k == 0 ? 0 : k * std::pow(dot(a, element.solution_points[i]), k - 1);
      ASSERT_NEAR(sum, derivative * dot(a, direction), 1e-11) << "order " << k << ", point " << i;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(
    , Operators,
    testing::Values(Families{Shape::quad, gauss_legendre, gauss_legendre},
                    Families{Shape::quad, gauss_legendre_lobatto, gauss_legendre},
                    Families{Shape::quad, gauss_legendre, gauss_legendre_lobatto},
                    Families{Shape::tri, williams_shunn, gauss_legendre},
                    Families{Shape::tri, alpha_opt, gauss_legendre_lobatto}));

}  // namespace
}  // namespace squall::test
