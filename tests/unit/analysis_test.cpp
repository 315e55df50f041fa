// Quadrature rules, reproducible sums, region shapes, point location and command lines.
#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "base/parallel_for.hpp"
#include "config/literal.hpp"
#include "element/quadrature.hpp"
#include "kernels/accumulator.hpp"
#include "mesh/region_shape.hpp"
#include "os/child_process.hpp"
#include "partition/locate.hpp"
#include "support/box_mesh.hpp"

namespace squall::test {
namespace {

using testing::ElementsAre;

// Returns the integral of ((1 + xi)/2)^i ((1 + eta)/2)^j over the domain.
double monomial_integral(Domain domain, int i, int j) {
  if (domain == on_line) return 2.0 / (i + 1) * std::pow(0.5, j);
  if (domain == Shape::quad) return 4.0 / ((i + 1) * (j + 1));
  return 4 * std::tgamma(i + 1) * std::tgamma(j + 1) / std::tgamma(i + j + 3);
}

void expect_exact(Domain domain, PointFamily family, int highest) {
  for (int degree = 1; degree <= highest; ++degree) {
    const Rule rule = choose_rule(domain, {family, degree}).value();
    for (int i = 0; i <= degree; ++i) {
      double sum = 0;
      for (std::size_t k = 0; k < rule.points.size(); ++k) {
        sum += rule.weights[k] * std::pow((1 + rule.points[k].x) / 2, i) *
               std::pow((1 + rule.points[k].y) / 2, degree - i);
      }
      EXPECT_NEAR(sum, monomial_integral(domain, i, degree - i), 1e-12) << degree;
    }
  }
  EXPECT_FALSE(choose_rule(domain, {family, highest + 1}));
}

TEST(Quadrature, EveryRuleHasItsDegree) {
  using enum PointFamily;
  expect_exact(on_line, gauss_legendre, 39);
  expect_exact(on_line, gauss_legendre_lobatto, 37);
  expect_exact(Shape::quad, gauss_legendre, 27);
  expect_exact(Shape::quad, witherden_vincent, 21);
  expect_exact(Shape::tri, williams_shunn, 14);
  expect_exact(Shape::tri, witherden_vincent, 20);
}

TEST(Quadrature, ADegreeAloneTakesTheFewestPoints) {
  EXPECT_EQ(choose_rule(Shape::quad, {.degree = 4})->points.size(), 8U);
  EXPECT_EQ(choose_rule(Shape::quad, {.degree = 22})->points.size(), 144U);
  EXPECT_EQ(choose_rule(Shape::tri, {.degree = 8})->points.size(), 16U);
  EXPECT_GT(choose_rule(on_line, {.points = 3})->points.front().x, -1);
}

ReproducibleSum sum_of(std::span<const double> terms) {
  ReproducibleSum total;
  for (const double term : terms) total.add(term);
  return total;
}

TEST(ReproducibleSum, GivesTheSameBitsInAnyOrderAndGrouping) {
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  std::vector<double> terms(5000);
  for (double& term : terms) term = normal(random) * std::exp(20 * normal(random));
  const double sum = sum_of(terms).sum();
  EXPECT_NEAR(sum / static_cast<double>(std::accumulate(terms.begin(), terms.end(), 0.0L)), 1,
              1e-15);
  for (const std::size_t cut : {1, 77, 2500}) {
    std::shuffle(terms.begin(), terms.end(), random);
    ReproducibleSum total = sum_of(std::span(terms).first(cut));
    total.add(sum_of(std::span(terms).subspan(cut)));
    EXPECT_EQ(total.sum(), sum);
  }
}

TEST(ReproducibleSum, LosesNothingToCancellationOrAtTheEndsOfTheRange) {
  EXPECT_EQ(sum_of(std::array{1e8, 0.1, -1e8}).sum(), 0.1);
  EXPECT_EQ(sum_of(std::array{5e-324, 5e-324}).sum(), 1e-323);
  EXPECT_EQ(sum_of(std::array{-1.7e308}).sum(), -1.7e308);
  EXPECT_EQ(sum_of(std::array{2.0, -3.0}).max_abs, 3);
  EXPECT_EQ(ReproducibleSum().sum(), 0);
  EXPECT_TRUE(std::isnan(sum_of(std::array{1.0, std::nan(""), 2.0}).sum()));
}

TEST(Accumulator, HasTheBitsOfOneSumWhicheverThreadsAddToIt) {
  std::mt19937 random(2);
  std::normal_distribution<double> normal;
  for (const double scale : {1e-320, 1.0, 1e280}) {
    std::vector<double> terms(5000);
    for (double& term : terms) term = scale * normal(random) * std::exp(10 * normal(random));
    Accumulator accumulator;
    parallel_for(std::ssize(terms), 7, [&](Index first, Index last) {
      accumulator.add(sum_of(std::span(terms).subspan(first, last - first)));
    });
    EXPECT_EQ(accumulator.read().sum(), sum_of(terms).sum());
    EXPECT_EQ(accumulator.read().max_abs, sum_of(terms).max_abs);
  }
}

TEST(Accumulator, KeepsANanUntilItIsCleared) {
  Accumulator accumulator;
  accumulator.add(ReproducibleSum::of(3));
  accumulator.raise(-std::nan(""));
  accumulator.raise(std::numeric_limits<double>::infinity());
  EXPECT_TRUE(std::isnan(accumulator.read().max_abs));
  accumulator.clear(0);
  accumulator.add(ReproducibleSum::of(2));
  EXPECT_EQ(accumulator.read().sum(), 2);
}

TEST(RegionShape, JoinsShapesFromLeftToRight) {
  const RegionShape area = parse_region_shape(
      "box((0, 0), [4, 2.0]) - (sphere((1, 1), .5) + ellipsoid((3, 1), 0.9, 1e-1))\n+ box((1, 1), "
      "(1, 1))",
      2);
  for (const Point inside : {Point{0, 0}, {4, 2}, {1, 1}, {3, 1.2}}) EXPECT_TRUE(area(inside));
  for (const Point outside : {Point{-1e-9, 0}, {1.2, 1}, {3.8, 1}}) EXPECT_FALSE(area(outside));
}

TEST(RegionShape, TurnsAnticlockwiseAboutTheOrigin) {
  const RegionShape area = parse_region_shape("box((1, -0.1), (2, 0.1), rot=90)", 2);
  EXPECT_TRUE(area({0, 1.5}));
  EXPECT_FALSE(area({0, -1.5}));
}

TEST(RegionShape, RefusesWhatItCannotRead) {
  for (const std::string& text : std::vector<std::string>{
           "", "box((0, 0))", "box((0, 0, 0), (1, 1, 1))", "box((1, 1), (0, 0))", "cone((0, 0), 1)",
           "sphere((0, 0), 1) *", std::string(100000, '(')}) {
    EXPECT_THROW(parse_region_shape(text, 2), std::invalid_argument) << text.substr(0, 40);
  }
}

TEST(Literal, ReadsPointsAsPythonDoes) {
  const std::vector<Point> points = parse_points("[(1, -2.5),\n [.5, +1e3,],]", 2);
  ASSERT_EQ(points.size(), 2U);
  EXPECT_EQ(points[0].y, -2.5);
  EXPECT_EQ(points[1].y, 1000);
  EXPECT_EQ(parse_points("(0, 0), (1, 2)", 2).size(), 2U);
  EXPECT_EQ(parse_points("((0, 0),)", 2).size(), 1U);
  for (const char* text :
       {"[]", "[(1, 2)", "[(1 2)]", "[(1, 2) (3, 4)]", "[(1/2, 3)]", "[(nan, 0)]", "wake"}) {
    EXPECT_THROW(parse_points(text, 2), std::invalid_argument) << text;
  }
}

TEST(Locate, InvertsTheMapsOfCurvedElements) {
  const Mesh mesh =
      box_mesh({.columns = 5, .rows = 4, .cells = Cells::mixed, .order = 3, .shuffled = true});
  const Owners owners = partition_mesh(mesh, 1, {});
  const MeshPart part = MeshCutter(mesh, owners, 1).part(0);
  std::vector<Point> points{{-5, 0.5}};
  for (int i = 0; i < 400; ++i)
    points.emplace_back((i % 20 + 0.5) / 20, (1 + std::floor(i / 20.0)) / 20);

  const std::vector<Location> locations = locate_points(part, points);
  ASSERT_EQ(locations.size(), 400U);
  for (const auto& [point, shape, element, reference] : locations) {
    const Geometry geometry(shape, 3, 3, std::array{reference}, {});
    EXPECT_LT(length(geometry.position(part.blocks[shape].nodes_of(element), 0) - points[point]),
              1e-14);
  }
}

TEST(Command, SplitsIntoWordsAndExpandsNothing) {
  EXPECT_THAT(split_words(R"( a\ b "c 'd' \"" 'e\'f '' $(g);* )"),
              ElementsAre("a b", "c 'd' \"", "e\\f", "", "$(g);*"));
  EXPECT_THROW(split_words("a 'b"), std::invalid_argument);
}

}  // namespace
}  // namespace squall::test
